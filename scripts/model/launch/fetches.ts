// What a source fetches and contacts. Ask it of each of the source's variants to learn all that it could.
import type { Path } from '../../core/json.ts';
import type { Source } from '../types.generated.ts';
import { parseImage } from './image.ts';
import type { Invocation } from './invocation.ts';
import { isIndexOption, packageOptionRole } from './package-run.ts';
import { readPackageSpec } from './package-spec.ts';
import { hasExactVersion, isMovingName, isPinnedImage } from './pinning.ts';
import { isPackageName } from './source-problems.ts';

/** Code that is fetched by name. A bundle is not: its digest fixes it. */
export interface Fetch {
  kind: 'package' | 'image' | 'repository';
  name: string;
  isPinned: boolean;
  /** From the source down to where it is named. */
  path: Path;
  /** It is named on a launcher's command line, not in a field of its own. */
  isInArguments?: true;
}

export interface Address {
  url: string;
  path: Path;
}

interface AddressValue {
  text: string;
  path: Path;
  isPackage?: true;
}

const INDEX_VARIABLE = /^(npm_config_registry|UV_(DEFAULT_INDEX|INDEX|INDEX_URL|EXTRA_INDEX_URL))$/i;

export function fetchesOf(source: Source, invocation: Invocation | undefined): Fetch[] {
  const own = ownFetch(source);
  const fetches = own ? [own] : [];
  if (!invocation) return fetches;
  const { launcher } = invocation;
  for (const { text, path } of specsOf(source, invocation)) {
    const fetch = launcher === 'image' ? imageIn(text) : packageIn(launcher, text);
    if (fetch) fetches.push({ ...fetch, path, isInArguments: true });
  }
  return fetches;
}

function ownFetch(source: Source): Fetch | undefined {
  if ('package' in source) {
    const { type, package: name, version } = source;
    if (!isPackageName(type, name)) return undefined;
    const path = [version === undefined ? 'package' : 'version'];
    return { kind: 'package', name, isPinned: hasExactVersion(source), path };
  }
  if (source.type === 'git') {
    return { kind: 'repository', name: source.repository, isPinned: !isMovingName(source.ref), path: ['repository'] };
  }
  if (source.type !== 'image') return undefined;
  if (source.build) {
    const { repository, ref } = source.build;
    return { kind: 'repository', name: repository, isPinned: !isMovingName(ref), path: ['build', 'repository'] };
  }
  const image = parseImage(source.image);
  return image && { kind: 'image', name: source.image, isPinned: isPinnedImage(image), path: ['image'] };
}

/** The words of a launcher's command line that name something to fetch. */
function specsOf(source: Source, { launcher, options, target }: Invocation): { text: string; path: Path }[] {
  if (launcher === 'image') return target ? [target] : [];
  const specs: { text: string; path: Path }[] = [];
  let namesExecutable = 'bin' in source;
  for (const { flag, value, valuePath } of options) {
    const role = packageOptionRole(launcher, flag);
    if (role && value !== undefined) specs.push({ text: value, path: valuePath });
    if (role === 'from') namesExecutable = true;
  }
  if (!target || namesExecutable) return specs;
  // In a project's folder, npx starts what is installed there. Whoever passes -y expects a download.
  const isInProject = source.type === 'git' || 'cwd' in source;
  const expectsDownload = options.some(({ flag }) => flag === '-y' || flag === '--yes') || /.@|:/.test(target.text);
  return launcher === 'npm' && isInProject && !expectsDownload ? specs : [...specs, target];
}

/** An image whose name or tag the user supplies is not pinned. */
function imageIn(text: string): Omit<Fetch, 'path'> | undefined {
  const image = parseImage(text) ?? parseImage(`${text}:latest`);
  if (!image) return /^[^$].*\$\{/.test(text) ? { kind: 'image', name: text, isPinned: false } : undefined;
  return { kind: 'image', name: text, isPinned: isPinnedImage(image) };
}

/** Undefined for a path, an archive's address, or a word that the user supplies whole. */
function packageIn(type: 'npm' | 'pypi', text: string): Omit<Fetch, 'path'> | undefined {
  const isShorthand = type === 'npm' && /^\w[\w-]*\/[\w.-]+(#.*)?$/.test(text) && !/\.(tgz|[cm]?[jt]s)$/.test(text);
  if (isShorthand || /(^|@ ?)(git\+\w+|git|github|gitlab|bitbucket):/.test(text)) {
    const [, ref] = (type === 'npm' ? /#([^:]+)$/ : /@([^@/:#]+)(?:#.*)?$/).exec(text) ?? [];
    return { kind: 'repository', name: text, isPinned: !isMovingName(ref) };
  }
  // A version that the user supplies could be any.
  const spec = readPackageSpec(type, text.replace(/(?<=@|==)\$\{.*/s, 'latest'));
  return spec && { kind: 'package', name: spec.package, isPinned: hasExactVersion({ type, ...spec }) };
}

/** The values that say where a source's server, bundle or package indexes are, and those that name packages. */
export function addressValuesOf(source: Source, invocation: Invocation | undefined): AddressValue[] {
  if ('url' in source) return [{ text: source.url, path: ['url'] }];
  const values: AddressValue[] = [];
  if ('index' in source && source.index !== undefined) values.push({ text: source.index, path: ['index'] });
  for (const name in source.env) {
    if (INDEX_VARIABLE.test(name)) values.push({ text: source.env[name] ?? '', path: ['env', name] });
  }
  if (!invocation || invocation.launcher === 'image') return values;
  for (const { flag, value = '', valuePath } of invocation.options) {
    if (isIndexOption(invocation.launcher, flag)) values.push({ text: value, path: valuePath });
  }
  for (const { text, path } of specsOf(source, invocation)) values.push({ text, path, isPackage: true });
  return values;
}

/** The web addresses among those values. One may follow a name, as in corp=https://… or git+https://…. */
export function addressesOf(source: Source, invocation: Invocation | undefined): Address[] {
  const addresses: Address[] = [];
  for (const { text, path } of addressValuesOf(source, invocation)) {
    const url = path[0] === 'url' || path[0] === 'index' ? text : /https?:\/\/\S*/i.exec(text)?.[0];
    if (url !== undefined) addresses.push({ url, path });
  }
  return addresses;
}
