import { asList, compact } from '../../core/json.ts';
import type { LocalSource } from '../../model/launch/plan.ts';
import { inputsUsedBy } from '../../model/launch/source-values.ts';
import type { Argument, ImageSource, PackageSource } from '../../model/types.generated.ts';
import { Inexpressible, type Lose } from '../losses.ts';
import { isExactVersion } from './names.ts';
import type { NamedValue, OfficialArgument, OfficialPackage } from './types.generated.ts';
import type { ValueWriter } from './write-values.ts';

const LAUNCHERS = { npm: 'npx', pypi: 'uvx', nuget: 'dnx', cargo: undefined };

/** What a kind of source contributes to a package. Its arguments go before the source's own. */
type Head = OfficialPackage & { before?: Argument[]; after?: Argument[]; args?: Argument[] };

/** A local source as a package, less its architecture. */
export function toPackage(source: LocalSource, write: ValueWriter, lose: Lose): OfficialPackage {
  const { before = [], after = [], args = [], ...head } = headOf(source, lose);
  const values = {
    runtimeArguments: write.arguments([...before, ...(source.runtime_args ?? []), ...after]),
    packageArguments: write.arguments([...args, ...(source.args ?? [])]),
    environmentVariables: write.environment(source.env),
  };
  const declared = Object.values(values).flat().flatMap(namesDeclaredBy);
  return compact({ ...head, transport: transportOf(source, write, declared), ...values });
}

function namesDeclaredBy(value: NamedValue | OfficialArgument): (string | undefined)[] {
  return ['valueHint' in value ? value.valueHint : value.name, ...Object.keys(value.variables ?? {})];
}

function headOf(source: LocalSource, lose: Lose): Head {
  switch (source.type) {
    case 'git':
    case 'command':
      throw new Inexpressible(`the format has no ${source.type} sources`);
    case 'image':
      return imageHead(source, lose);
    case 'mcpb': {
      const version = exactVersion(source.version, lose);
      return { registryType: 'mcpb', identifier: source.url, version, fileSha256: source.sha256.toLowerCase() };
    }
    default:
      return packageHead(source, lose);
  }
}

function exactVersion(version: string | undefined, lose: Lose): string | undefined {
  if (version === undefined || isExactVersion(version)) return version;
  lose(`the version "${version}" is left out, because only an exact one is allowed`);
  return undefined;
}

function packageHead({ type, package: name, bin, index, ...source }: PackageSource, lose: Lose): Head {
  const version = exactVersion(source.version, lose);
  const head = { registryType: type, registryBaseUrl: index, identifier: name, version, runtimeHint: LAUNCHERS[type] };
  if (bin === undefined) return head;
  if (type === 'nuget' || type === 'cargo') {
    lose('there is no place for "bin"');
    return head;
  }
  lose('"bin" is written as runtime arguments, which not every client follows');
  const pinned = version === undefined ? name : `${name}${type === 'npm' ? '@' : '=='}${version}`;
  return { ...head, after: [[type === 'npm' ? '--package' : '--from', pinned], bin] };
}

function imageHead({ image, build, volumes, docker = {} }: ImageSource, lose: Lose): Head {
  if (build) throw new Inexpressible('the format has no images that are built');
  if (docker.allow_hosts) lose('there is no place for "docker.allow_hosts"');
  const flagged = (flag: string, values: string | string[] | undefined): Argument[] =>
    asList(values).map((value) => [flag, value]);
  const [entrypoint, ...args] = asList(docker.entrypoint);
  const before = [
    ...flagged('-v', volumes),
    ...flagged('--network', docker.networks),
    ...flagged('--user', docker.user),
    ...(docker.privileged ? ['--privileged'] : []),
    ...flagged('--cap-add', docker.capabilities?.add),
    ...flagged('--cap-drop', docker.capabilities?.drop),
    ...flagged('--entrypoint', entrypoint),
  ];
  return { registryType: 'oci', identifier: image, runtimeHint: 'docker', before, args };
}

function transportOf(
  source: LocalSource,
  write: ValueWriter,
  declared: (string | undefined)[],
): OfficialPackage['transport'] {
  const { transport: type = 'stdio', endpoint = '' } = source;
  if (type === 'stdio') return { type };
  const { value: url, variables = {} } = write.value(endpoint);
  // A package's address draws on its arguments and environment, so only other inputs are declared here.
  const elsewhere = inputsUsedBy({ ...source, endpoint: undefined }).filter((name) => declared.includes(name));
  const own = Object.entries(variables).filter(([name]) => !elsewhere.includes(name));
  return compact({ type, url, variables: Object.fromEntries(own) });
}
