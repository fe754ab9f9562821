// What a source starts, in one form whether an entry says it in fields or a client's file as a command line.

import { RosterError } from '../../core/errors.ts';
import { asList, compact, hasAnyKey, mapValues } from '../../core/json.ts';
import { canonicalImage, canonicalPackage, canonicalRepository } from '../../model/launch/canonical-names.ts';
import { typedSource } from '../../model/launch/command-line.ts';
import { readDockerRun } from '../../model/launch/docker-run.ts';
import { fetchesOf } from '../../model/launch/fetches.ts';
import { parseImage } from '../../model/launch/image.ts';
import { invocationOf, programName, takesValueFor, withoutCmd } from '../../model/launch/invocation.ts';
import { readPackageRun } from '../../model/launch/package-run.ts';
import { readPackageSpec } from '../../model/launch/package-spec.ts';
import { hasExactVersion, isMovingName, isPinnedImage } from '../../model/launch/pinning.ts';
import { type LocalSource, planLaunch } from '../../model/launch/plan.ts';
import { flatArguments, valuesOf } from '../../model/launch/source-values.ts';
import { formatTemplate } from '../../model/template.ts';
import type {
  Argument,
  CatalogServer,
  CommandSource,
  ImageSource,
  PackageSource,
  Source,
} from '../../model/types.generated.ts';

export interface Start {
  kind: Source['type'];
  /** The package, image, repository, address or command. The last two may hold references. */
  name: string;
  version?: string;
  isPinned?: boolean;
  /** Its words, by what a report calls them. */
  words: Record<string, Argument[]>;
  /** Its variables, or its headers in lower case. */
  values: Record<string, string>;
}

export function startOf(source: Source): Start {
  switch (source.type) {
    case 'remote': {
      const headers = Object.entries(source.headers ?? {}).map(([name, text]) => [name.toLowerCase(), text]);
      return { kind: 'remote', name: source.url, words: {}, values: Object.fromEntries(headers) };
    }
    case 'command':
      return commandStart(source);
    case 'image':
      return imageStart(source);
    case 'git': {
      const name = canonicalRepository(source.repository);
      const words = { arguments: [...asList(source.command), ...(source.runtime_args ?? []), ...(source.args ?? [])] };
      return {
        kind: 'git',
        name,
        version: source.ref,
        isPinned: !isMovingName(source.ref),
        words,
        values: source.env ?? {},
      };
    }
    case 'mcpb':
      return { kind: 'mcpb', name: source.url, words: {}, values: {} };
    default:
      return packageStart(source);
  }
}

/** A listed source as its fields say it, and as its command line reads back, where its launcher's options could make those differ. */
export function startsOf(server: CatalogServer, source: Source): Start[] {
  if (source.type === 'command' || !hasAnyKey(source, 'runtime_args', 'index', 'docker')) return [startOf(source)];
  try {
    const { command, args, env } = planLaunch(server, source as LocalSource);
    const line = command && {
      command: formatTemplate(command),
      args: args.map(formatTemplate),
      env: mapValues(env, formatTemplate),
    };
    return line ? [startOf(source), startOf({ type: 'command', ...line })] : [startOf(source)];
  } catch (error) {
    if (error instanceof RosterError) return [startOf(source)];
    throw error;
  }
}

/** The same for every version and every spelling of its name. */
export function identityOf({ kind, name }: Pick<Start, 'kind' | 'name'>): string {
  return `${kind} ${name}`;
}

/** The packages and images that a command fetches in some other way, such as through a shell or another launcher. */
export function fetchedBy(source: Source): string[] {
  const invocation = source.type === 'command' ? invocationOf(source, valuesOf(source)) : undefined;
  if (!invocation) return [];
  const { launcher: kind } = invocation;
  return fetchesOf(source, invocation).map(({ name }) =>
    identityOf({ kind, name: kind === 'image' ? canonicalImage(name) : canonicalPackage(kind, name) }),
  );
}

function commandStart({ cwd, runtime_args: before = [], args: after = [], ...source }: CommandSource): Start {
  const [command = '', ...args] = withoutCmd<Argument>([source.command, ...before, ...after]);
  const line = { ...source, command: String(command), args };
  const reader = { passOn: (name: string) => `\${${name}}`, infer: () => {} };
  const typed = toolPackage(line) ?? typedSource(line, reader, takesValueFor);
  const start: Start =
    typed.type === 'command'
      ? { kind: 'command', name: line.command, words: { arguments: args }, values: line.env ?? {} }
      : startOf(typed);
  return { ...start, words: { ...start.words, 'working folder': [...asList(cwd)] } };
}

/** `import` keeps dnx as a command, but `config` writes it for a NuGet source. */
function toolPackage({ command, args = [], env }: CommandSource): PackageSource | undefined {
  const position = args.indexOf('--yes') - 1;
  const spec = programName(command) === 'dnx' && position >= 0 && readPackageSpec('npm', String(args[position]));
  if (!spec) return undefined;
  const rest = args.slice(position + 2);
  const [, index] = rest[0] === '--source' ? flatArguments(rest.splice(0, 2)) : [];
  return {
    type: 'nuget',
    ...spec,
    index,
    runtime_args: args.slice(0, position),
    args: rest[0] === '--' ? rest.slice(1) : rest,
    env,
  };
}

function packageStart(source: PackageSource): Start {
  const { type, package: name, bin, runtime_args: given = [], args = [], env = {} } = source;
  const run = type === 'npm' || type === 'pypi' ? readPackageRun(type, given, takesValueFor(type)) : undefined;
  // uvx starts the executable that is named after its package, and dnx the only one.
  const isUsualBin =
    type === 'nuget' || (type === 'pypi' && canonicalPackage(type, bin ?? '') === canonicalPackage(type, name));
  const words = {
    extras: [...asList(/\[.*/.exec(name)?.[0])],
    executable: isUsualBin ? [] : [...asList(bin)],
    index: [...asList(run?.index ?? source.index)],
    options: run ? [...asList(run.from), ...run.runtimeArgs, ...run.rest] : given,
    arguments: args,
  };
  const version = source.version?.replace(/^==(?!=)/, '').replace(/^(latest|\*)$/, '') || undefined;
  return {
    kind: type,
    name: canonicalPackage(type, name),
    version,
    isPinned: hasExactVersion(source),
    words,
    values: env,
  };
}

function imageStart(source: ImageSource): Start {
  // An entry may say in `runtime_args` what has a field of its own.
  const run = readDockerRun(source.runtime_args ?? []);
  const [own, more] = [source.docker ?? {}, run?.fields.docker ?? {}];
  const [entrypoint, ...entryArgs] = asList(more.entrypoint ?? own.entrypoint);
  const words = {
    volumes: [...(source.volumes ?? []), ...(run?.fields.volumes ?? [])],
    networks: [...(own.networks ?? []), ...(more.networks ?? [])],
    user: [...asList(more.user ?? own.user)],
    privileges: [
      ...(own.privileged || more.privileged ? ['--privileged'] : []),
      ...(own.capabilities?.add ?? []),
      ...(more.capabilities?.add ?? []),
    ],
    'dropped capabilities': [...(own.capabilities?.drop ?? []), ...(more.capabilities?.drop ?? [])],
    entrypoint: [...asList(entrypoint)],
    options: run ? [...(run.fields.runtime_args ?? []), ...run.rest] : (source.runtime_args ?? []),
    arguments: [...entryArgs, ...(source.args ?? [])],
  };
  const passed = [...(run?.env ?? [])].map(([name, text]) => [name, text ?? source.env?.[name] ?? `\${${name}}`]);
  const { tag = 'latest', digest } = parseImage(source.image) ?? {};
  const pin = { version: digest ?? tag, isPinned: isPinnedImage({ tag, digest }) };
  return {
    kind: 'image',
    name: canonicalImage(source.image),
    ...pin,
    words,
    values: compact({ ...source.env, ...Object.fromEntries(passed) }),
  };
}

/** The first of a command's arguments that is no option: what an interpreter runs. */
export function scriptOf({ words }: Start): string | undefined {
  return flatArguments(words.arguments).find((word) => !word.startsWith('-'));
}
