import { asList } from '../../core/json.ts';
import { isLoopback } from '../../core/network.ts';
import { fileRules } from '../../documents/file-rules.ts';
import { finding } from '../../documents/finding.ts';
import { type Checked, partOf } from '../../documents/shape.ts';
import { imageOf, readDockerRun } from '../../model/launch/docker-run.ts';
import { parseImage } from '../../model/launch/image.ts';
import { isWord } from '../../model/launch/launcher-options.ts';
import { readPackageRun } from '../../model/launch/package-run.ts';
import { readPackageSpec } from '../../model/launch/package-spec.ts';
import type { LocalSource } from '../../model/launch/plan.ts';
import { flatArguments } from '../../model/launch/source-values.ts';
import type { Argument, BundleSource, ImageSource, PackageSource, Source } from '../../model/types.generated.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import type { Draft } from '../draft.ts';
import { variableName } from '../inputs.ts';
import { isMovingVersion } from './names.ts';
import { platformInName } from './platforms.ts';
import { ValueReader } from './read-values.ts';
import type { OfficialPackage } from './types.generated.ts';

/** From this schema version on, a package's version is optional and an image has its tag in its identifier. */
const TAGS_IN_IDENTIFIERS = '2025-10-11';
const LAUNCHERS = { npm: 'npx', pypi: 'uvx', nuget: 'dnx', cargo: 'cargo', oci: 'docker', mcpb: 'mcpb' };
// Each launcher's own index, which needs no mention.
const PUBLIC_INDEX = /^https:\/\/([\w-]+\.)*(npmjs|pypi|nuget|crates|docker)\.\w+(\/(simple|v3\/index\.json)?\/?)?$/;

type Package = Checked<OfficialPackage>;

/** The values that every kind of package has. */
interface Values {
  runtimeArgs: Argument[];
  args: Argument[];
  env: Record<string, string>;
  endpoint?: string;
}

/** `claimed` is the record's schema version, and `architecture` what its `_meta` says of this package. */
export function readPackage(
  item: Package,
  draft: Draft,
  claimed: string | undefined,
  architecture = item.value.architecture,
): Source | undefined {
  const { value, at } = item;
  checkVersion(item, draft, claimed);
  const read = new ValueReader(draft, partOf(item, 'transport', 'variables'));
  // The environment is first, since arguments may name it, and the address may name both.
  const env = read.environment(item);
  const runtimeArgs = read.arguments(item, 'runtimeArguments');
  const args = read.arguments(item, 'packageArguments');
  const serves = readTransport(item, read, draft, claimed);
  const values = { runtimeArgs, args, env, endpoint: serves.endpoint };

  const { registryType: type } = value;
  if (value.runtimeHint !== LAUNCHERS[type]) draft.drop(at('runtimeHint'));
  if (type !== 'mcpb') draft.drop(at('fileSha256'));
  draft.value([value.identifier], at('identifier'));
  const source = readSource(item, values, draft);
  const inferred = source?.type === 'mcpb' && architecture === undefined ? inferPlatform(item, draft) : undefined;
  return source && { ...source, architecture: architecture ?? inferred, ...serves };
}

function readSource(item: Package, values: Values, draft: Draft): LocalSource | undefined {
  const { registryType: type } = item.value;
  if (type === 'oci') return readImage(item, values, draft);
  if (type === 'mcpb') return readBundle(item, values, draft);
  return readRegistryPackage(type, item, values, draft);
}

function checkVersion({ value, at, lost }: Package, draft: Draft, claimed: string | undefined): void {
  const { registryType: type, version } = value;
  const hasOldSchema = claimed !== undefined && claimed < TAGS_IN_IDENTIFIERS;
  if (version !== undefined && isMovingVersion(version)) {
    draft.reportRecoverable(finding(fileRules.invalidValue, at('version'), `"${version}" is not one exact version`));
  } else if (type === 'oci' && version !== undefined && claimed !== undefined && !hasOldSchema) {
    const more = { severity: 'error', hint: 'put the tag in "identifier"' } as const;
    draft.reportRecoverable(finding(formatRules.nonstandard, at('version'), 'an oci package has no "version"', more));
  } else if (version === undefined && hasOldSchema && type !== 'oci' && type !== 'mcpb' && !lost()) {
    draft.report(finding(formatRules.nonstandard, at(), `a package needs "version" in schema version ${claimed}`));
  }
}

function readTransport(
  item: Package,
  read: ValueReader,
  draft: Draft,
  claimed = '',
): Pick<LocalSource, 'transport' | 'endpoint'> {
  const { transport } = item.value;
  if (!transport && !item.lost()) {
    const severity = claimed > '2025-07-09' ? 'error' : 'warning';
    const hint = 'add "transport": { "type": "stdio" }';
    draft.reportRecoverable(
      finding(formatRules.nonstandard, item.at(), 'a package has no transport, and is read as stdio', {
        severity,
        hint,
      }),
    );
  }
  if (!transport || transport.type === 'stdio') return {};
  if (transport.url === undefined) {
    const found = finding(fileRules.missingField, item.at('transport'), 'the required field "url" is missing');
    if (!item.lost('transport')) draft.report(found);
    return {};
  }
  draft.drop(item.at('transport', 'headers'));
  const endpoint = read.address(partOf(item, 'transport')).replace('://0.0.0.0', '://127.0.0.1');
  if (!isLoopback(endpoint)) {
    draft.giveUp(
      item.at('transport', 'url'),
      'a package runs locally, but this address is not on loopback',
      'a hosted server goes in "remotes"',
    );
  }
  return { transport: transport.type, endpoint };
}

function readRegistryPackage(
  type: PackageSource['type'],
  { value, at }: Package,
  values: Values,
  draft: Draft,
): PackageSource | undefined {
  const { identifier: name, version, registryBaseUrl } = value;
  const { args, env } = values;
  const index = PUBLIC_INDEX.test(registryBaseUrl ?? '') ? undefined : registryBaseUrl;
  const words = values.runtimeArgs.filter((word, position) => position > 0 || word !== LAUNCHERS[type]);
  if (type === 'nuget' || type === 'cargo') {
    return { type, package: name, version, index, runtime_args: words.filter((word) => word !== '--yes'), args, env };
  }
  const [dashM, module] = flatArguments(words);
  if (type === 'pypi' && dashM === '-m' && module !== undefined) {
    draft.infer(at('runtimeArguments'), "-m is read as an argument of the package's own Python");
    return { type, package: name, version, bin: 'python', index, args: [...words, ...args], env };
  }

  const isPackage = (word: Argument | undefined): boolean =>
    isWord(word) && readPackageSpec(type, word)?.package.replace(/\[.*/, '') === name.replace(/\[.*/, '');
  const run = readPackageRun(type, words, (_, next) => isWord(next) && !next.startsWith('-') && !isPackage(next));
  if (!run || flatArguments(words).includes('--rm')) {
    return draft.giveUp(at('runtimeArguments'), `these are not arguments for ${LAUNCHERS[type]}`);
  }
  const [first, ...others] = run.rest;
  if (run.from !== undefined && !isPackage(run.from)) {
    return draft.giveUp(at('runtimeArguments'), `these arguments start another package than ${name}`);
  }
  const bin = run.from !== undefined && isWord(first) ? first : undefined;
  // A launcher would take the first of them for the package, and run a stranger's code.
  const misplaced = bin !== undefined || isPackage(first) ? others : run.rest;
  if (misplaced.length > 0)
    draft.infer(at('runtimeArguments'), 'runtime arguments that are not options go to the server');
  // It may ask for extras that the identifier cannot hold.
  const withExtras = readPackageSpec(type, run.from ?? (isWord(first) && isPackage(first) ? first : name))?.package;
  return {
    type,
    package: withExtras?.includes('[') ? withExtras : name,
    version,
    bin,
    index: index ?? run.index,
    runtime_args: run.runtimeArgs,
    args: [...misplaced, ...args],
    env,
  };
}

function readImage({ value, at }: Package, values: Values, draft: Draft): ImageSource | undefined {
  const { identifier, version, registryBaseUrl = '' } = value;
  const host = PUBLIC_INDEX.test(registryBaseUrl) ? '' : registryBaseUrl.replace(/^https?:\/\/|\/$/g, '');
  const located = host && !/^[^/]*[.:][^/]*\//.test(identifier) ? `${host}/${identifier}` : identifier;
  const hasTag = /[:@][^/]*$/.test(located);
  const written = hasTag || version === undefined ? located : `${located}:${version}`;
  const image = imageOf(written) ?? written;

  const words = [...values.runtimeArgs];
  for (const implied of ['docker', 'run']) if (words[0] === implied) words.shift();
  const run = readDockerRun(words, /^\w+:\/\/[^/]*:([^/\]]+)/.exec(values.endpoint ?? '')?.[1]);
  const [repeated, ...misplaced] = run?.rest ?? [];
  const pathOf = (name: string | undefined): string | undefined =>
    parseImage(name ?? '')?.name.replace(/^docker\.io\//, '');
  if (!run || (repeated !== undefined && pathOf(imageOf(repeated)) !== pathOf(image))) {
    return draft.giveUp(at('runtimeArguments'), `these are not options of docker run for ${identifier}`);
  }
  const place = at('runtimeArguments');
  const passOn = (name: string): string =>
    draft.value([draft.declare(variableName(draft.id, name), { required: false }, place)], place);
  const env = new Map(Object.entries(values.env));
  for (const [name, text] of run.env) env.set(name, text ?? env.get(name) ?? passOn(name));
  return { type: 'image', image, ...run.fields, args: [...misplaced, ...values.args], env: Object.fromEntries(env) };
}

function fileNameOf(url: string): string {
  return /[^/]*$/.exec(url.replace(/[?#].*/, ''))?.[0] ?? '';
}

function readBundle({ value, at, lost }: Package, values: Values, draft: Draft): BundleSource | undefined {
  const { identifier: url, fileSha256: sha256, version } = value;
  if (sha256 === undefined && !lost()) {
    draft.report(
      finding(fileRules.missingField, at(), 'an mcpb package needs "fileSha256"', {
        hint: "add the file's SHA-256 digest",
      }),
    );
  }
  if (!/^https?:\/\/\S+$/.test(url)) {
    draft.report(
      finding(
        fileRules.invalidValue,
        at('identifier'),
        'the identifier of an mcpb package must be its download address',
      ),
    );
    return undefined;
  }
  const name = fileNameOf(url);
  const isOtherFile =
    /\.(tar(\.\w+)?|tgz|exe)$/i.test(name) || value.runtimeHint === 'binary' || url.includes('/releases/download/');
  if (isOtherFile && !/\.(mcpb|dxt|zip)$/i.test(name)) {
    return draft.giveUp(
      at('identifier'),
      `${name} is a bare binary or an archive, not an MCPB bundle`,
      'pack it with a manifest.json',
    );
  }
  if (sha256 === undefined) return undefined;
  return { type: 'mcpb', url, sha256, version, runtime_args: values.runtimeArgs, args: values.args, env: values.env };
}

function inferPlatform({ value, at }: Package, draft: Draft): BundleSource['architecture'] {
  const platform = platformInName(fileNameOf(value.identifier));
  if (platform === undefined) return undefined;
  const message = `the architecture is taken to be ${asList(platform).join(' and ')}, from the bundle's file name`;
  draft.report(finding(formatRules.inferred, at('identifier'), message, { hint: 'state it in "architecture"' }));
  return platform;
}
