import { isAbsolute, join } from 'node:path';
import { RosterError } from '../../core/errors.ts';
import { formatBytes, PLAN_BYTES } from '../../core/limits.ts';
import { currentPlatform, isWindows } from '../platform.ts';
import { literalOf, type Template } from '../template.ts';
import type { Input, Platform, RemoteSource, Source } from '../types.generated.ts';
import { Binding, type InputValues } from './binding.ts';
import { containerLaunch } from './container-launch.ts';
import type { Folders } from './folders.ts';
import { ownPackageOf } from './own-package.ts';
import { packageLaunch } from './package-launch.ts';
import { sourceProblems } from './source-problems.ts';
import { valuesOf } from './source-values.ts';

export type LocalSource = Exclude<Source, RemoteSource>;
export type HttpTransport = 'streamable-http' | 'sse';

/** Work that has to be done before a process can start. Only `run` does it. */
export type SetupStep =
  | {
      type: 'build-image';
      image: string;
      repository: string;
      ref?: string;
      context: string;
      dockerfile: string;
      directory?: string;
    }
  | { type: 'create-network'; name: string }
  | { type: 'unpack-bundle'; url: string; sha256: string }
  | { type: 'clone'; repository: string; ref?: string }
  | { type: 'npm-install'; root: string; folder: string }
  | { type: 'cargo-install'; package: string; version?: string; index?: string; args: Template[] };

interface PlanBase {
  /** The inputs that are still references in this plan. */
  inputs: string[];
}

export interface RemotePlan extends PlanBase {
  kind: 'remote';
  transport: HttpTransport;
  url: Template;
  headers: Record<string, Template>;
}

export interface ProcessPlan extends PlanBase {
  kind: 'process';
  setup: SetupStep[];
  /** Absent when only the setup can tell, from a bundle's manifest or a clone. Its arguments then precede `args`. */
  command?: Template;
  /** Arguments that go before those the setup finds. Empty when there is a `command`: they are in `args` then. */
  runtimeArgs: Template[];
  args: Template[];
  env: Record<string, Template>;
  cwd?: Template;
  /** Where the process serves HTTP. Absent when it speaks on stdio. */
  serves?: { transport: HttpTransport; url: Template };
  /** Referenced inputs whose value decides which arguments there are (switches and `multiple`), so that no fixed command line is right. */
  undecided: string[];
  /** What the user should know before starting it. */
  notices: string[];
}

/** How to reach one source. Values that are not known yet stay references. */
export type LaunchPlan = RemotePlan | ProcessPlan;

export interface PlanOptions {
  /** Known values, which become literal text. Defaults fill in; other required inputs stay references. */
  values?: InputValues;
  /** Optional or defaulted inputs to keep as references. */
  use?: readonly string[];
  /** Where it will run. The default is this machine. */
  platform?: Platform;
  /** The user's home folder, for `~` in volumes. Without it, `~` stays. */
  home?: string;
  /** What `${workspaceFolder}` and `${userHome}` stand for. Without it, they stay references, though they are no inputs. */
  folders?: Folders;
  /** The registry root, for a relative `cwd`, `command` or build directory. Without it, they stay relative, and a server's own packages are not installed. */
  root?: string;
}

/** What a launcher contributes to a plan. */
export type LauncherParts = Pick<ProcessPlan, 'command' | 'args'> & Partial<Omit<ProcessPlan, 'kind' | 'inputs'>>;

interface PlannedServer {
  id: string;
  path?: string;
  inputs?: Readonly<Record<string, Input>>;
}

/** Turns a source into the one plan that configs, `run`, the probe and the gateway all use. */
export function planLaunch(server: PlannedServer, source: RemoteSource, options?: PlanOptions): RemotePlan;
export function planLaunch(server: PlannedServer, source: LocalSource, options?: PlanOptions): ProcessPlan;
export function planLaunch(server: PlannedServer, source: Source, options?: PlanOptions): LaunchPlan;
export function planLaunch(server: PlannedServer, source: Source, options: PlanOptions = {}): LaunchPlan {
  const values = valuesOf(source);
  const [problem] = sourceProblems(source, server.inputs, values);
  if (problem) throw new RosterError(`${server.id}: ${problem.message}`, problem.hint);
  const used = new Set(values.flatMap((value) => value.inputs));
  const inputs = Object.fromEntries(Object.entries(server.inputs ?? {}).filter(([name]) => used.has(name)));
  const listSeparator = isWindows(options.platform ?? currentPlatform()) ? ';' : ':';
  const bind = new Binding(inputs, options.values, options.use ?? [], listSeparator, options.folders);
  if (used.size > 0 && bind.bytesOf(values) > PLAN_BYTES) {
    const message = `with its inputs filled in, the source is larger than the limit of ${formatBytes(PLAN_BYTES)}`;
    throw new RosterError(`${server.id}: ${message}`);
  }

  if (source.type === 'remote') {
    const url = bind.url(source.url) ?? [];
    const headers = bind.map(source.headers);
    return {
      kind: 'remote',
      transport: source.transport ?? 'streamable-http',
      url,
      headers,
      inputs: bind.referenced,
    };
  }
  const env = bind.map(source.env);
  const launch = localLaunch(source, bind, env, options);
  const { transport = 'stdio', endpoint = '' } = source;
  const serves = transport === 'stdio' ? {} : { serves: { transport, url: bind.url(endpoint) ?? [] } };
  const defaults = { setup: ownSetup(server, source, options), runtimeArgs: [], env, notices: [] };
  return {
    kind: 'process',
    ...defaults,
    ...launch,
    ...serves,
    inputs: bind.referenced,
    undecided: [...bind.undecided],
  };
}

function ownSetup({ path }: PlannedServer, source: LocalSource, { root }: PlanOptions): SetupStep[] {
  if (source.type !== 'command' || root === undefined) return [];
  const folder = ownPackageOf(source, path, root);
  return folder === undefined ? [] : [{ type: 'npm-install', root, folder }];
}

function localLaunch(
  source: LocalSource,
  bind: Binding,
  env: Record<string, Template>,
  options: PlanOptions,
): LauncherParts {
  const runtimeArgs = bind.arguments(source.runtime_args);
  const args = bind.arguments(source.args);
  switch (source.type) {
    case 'image':
      return containerLaunch(source, bind, { runtimeArgs, args, env }, options);
    case 'mcpb':
      return {
        setup: [{ type: 'unpack-bundle', url: source.url, sha256: source.sha256.toLowerCase() }],
        runtimeArgs,
        args,
      };
    case 'git': {
      const setup: SetupStep[] = [{ type: 'clone', repository: source.repository, ref: source.ref }];
      if (source.command === undefined) return { setup, runtimeArgs, args };
      return { setup, command: bind.value(source.command), args: [...runtimeArgs, ...args] };
    }
    case 'command': {
      const cwd = source.cwd === undefined ? undefined : fromRoot(bind.value(source.cwd), options);
      const command = bind.value(source.command);
      // With a `cwd`, a relative command is found from there.
      const isPath = source.command.startsWith('~/') || (!cwd && /^[^$]*\//.test(source.command));
      return {
        command: isPath ? fromRoot(command, options) : command,
        args: [...runtimeArgs, ...args],
        ...(cwd && { cwd }),
      };
    }
    default:
      return packageLaunch(source, runtimeArgs, args);
  }
}

function fromRoot(path: Template | undefined, { root, home }: PlanOptions): Template | undefined {
  const text = path && literalOf(path);
  if (text === undefined || isAbsolute(text) || /^[A-Za-z]:/.test(text)) return path;
  if (/^~(\/|$)/.test(text)) return home === undefined ? path : [join(home, text.slice(1))];
  return root === undefined ? path : [join(root, text)];
}
