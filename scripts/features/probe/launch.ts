import { homedir } from 'node:os';
import { RosterError } from '../../core/errors.ts';
import { scriptOf } from '../../model/launch/local-paths.ts';
import { type LocalSource, type ProcessPlan, planLaunch } from '../../model/launch/plan.ts';
import { usesFolder, valuesOf } from '../../model/launch/source-values.ts';
import type { CatalogServer } from '../../model/types.generated.ts';
import { isLate } from '../../runtime/failures.ts';
import type { GatheredInputs } from '../../runtime/inputs.ts';
import {
  type Environment,
  MissingProgramError,
  type RunningProcess,
  startProcess,
} from '../../runtime/process/start.ts';
import type { SetupContext } from '../../runtime/setup/context.ts';
import { type Prepared, prepare } from '../../runtime/setup/prepare.ts';
import { runTool } from '../../runtime/setup/tool.ts';
import { pullImage, requireDocker, startContainer } from './container.ts';
import { launcherEnvironment } from './environment.ts';
import { type Limits, ProbeFailure, withHint, within } from './target.ts';
import { Transcript } from './transcript.ts';

/** A local server that has been fetched, and can be started any number of times. */
export interface PreparedServer {
  start(): Promise<RunningProcess>;
  serves: Prepared['serves'];
  secrets: readonly string[];
  notices: string[];
}

export interface LaunchOptions extends Limits {
  root: string;
  env: Environment;
  inputs: GatheredInputs;
}

/** Fetches and builds first, so that a slow download does not pass for a server that is slow to start. */
export async function prepareLaunch(
  server: CatalogServer,
  source: LocalSource,
  options: LaunchOptions,
): Promise<PreparedServer> {
  const { root, inputs } = options;
  if (isUsersOwnCode(source)) throw new ProbeFailure('skipped', "its code is in the user's own project or home");
  // npm tries a dead index again for over a minute, and a private one is expected to be dead.
  const env = { ...launcherEnvironment(options.env), ...(source.private ? { npm_config_fetch_retries: '0' } : {}) };
  const log = new Transcript(inputs.secrets);
  const plan = (from: LocalSource): ProcessPlan =>
    planLaunch(server, from, {
      values: inputs.values,
      home: homedir(),
      root,
      folders: { workspaceFolder: root, userHome: homedir() },
    });
  const failure = (error: unknown): ProbeFailure => {
    if (error instanceof ProbeFailure) return error;
    if (isLate(error)) {
      const reason = `it was not fetched or built within ${options.timeout / 1000} seconds`;
      return new ProbeFailure('timed-out', reason, log.quote('output'));
    }
    // A file that the entry names is the entry's business; a program on PATH is this machine's.
    const lacksLauncher = error instanceof MissingProgramError && error.hint !== undefined;
    return new ProbeFailure(lacksLauncher ? 'skipped' : 'crashed', withHint(error), log.quote('output'));
  };

  const prepared = await within(options, async (signal) => {
    const context: SetupContext = { env, signal, report: (line) => log.add(`${line}\n`) };
    const ready = (from: LocalSource): Promise<Prepared> =>
      prepare(plan(from), { ...context, id: server.id, locator: ['--root', root] });
    if (source.type === 'image') await requireDocker(context);
    if (source.type === 'image' && !source.build) await pullImage(source.image, context);
    // npx has no command that only installs, so it is asked to run something else from the package's environment.
    if (source.type === 'npm') await install(await ready({ ...source, bin: 'node', args: ['--version'] }), context);
    return ready(source);
  }).catch((error) => Promise.reject(failure(error)));

  const start = source.type === 'image' ? startContainer : startProcess;
  return {
    start: () => start(prepared).catch((error) => Promise.reject(failure(error))),
    serves: prepared.serves,
    secrets: inputs.secrets,
    notices: plan(source).notices,
  };
}

async function install({ command, args, env, cwd }: Prepared, context: SetupContext): Promise<void> {
  const result = await runTool([command, ...args], context, { env, cwd, showOutput: true });
  if (!result.ok) throw new RosterError('npm could not install it');
}

function isUsersOwnCode(source: LocalSource): boolean {
  if (source.type !== 'command') return false;
  const script = scriptOf(source, valuesOf(source));
  return [source.command, source.cwd ?? '', script?.text ?? ''].some((text) => usesFolder({ text }));
}
