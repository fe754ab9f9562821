import pep440 from '@renovatebot/pep440';
import { groupBy } from '../../core/groups.ts';
import { valueAt } from '../../core/json.ts';
import { canonicalPackage } from '../../model/launch/canonical-names.ts';
import { PLATFORMS } from '../../model/platform.ts';
import type { PackageSource, Platform } from '../../model/types.generated.ts';
import type { SetupContext } from '../setup/context.ts';
import { dateOf, type History, withdrawal } from './history.ts';
import { IndexFault, noSuchVersion, type Release } from './release.ts';
import { below, bytesOf, get, notAnIndex, objectOf, type Reply, referredTo, textOf } from './request.ts';
import { PYTHON } from './version-order.ts';
import { readWheel } from './wheel.ts';

const DEFAULT_INDEX = 'https://pypi.org/simple';
const ACCEPT = 'application/vnd.pypi.simple.v1+json, application/vnd.pypi.simple.v1+html;q=0.2, text/html;q=0.1';
// With one of these, uv may find in a second place what the first lacks.
const MORE_INDEXES = ['UV_INDEX', 'UV_EXTRA_INDEX_URL', 'UV_FIND_LINKS', 'UV_CONFIG_FILE'];

const WHEEL_TAGS: Record<Platform, RegExp> = {
  'linux-amd64': /linux\w*_x86_64/,
  'linux-arm64': /linux\w*_aarch64/,
  'darwin-amd64': /macosx\w*_(x86_64|intel|universal)/,
  'darwin-arm64': /macosx\w*_(arm64|universal2)/,
  'windows-amd64': /win_amd64/,
  'windows-arm64': /win_arm64/,
};

interface ListedFile {
  filename: string;
  /** As listed, so it may be relative to the page. */
  address: string;
  date?: number;
  /** True, or the reason. */
  yanked: unknown;
}

interface Project {
  files: ListedFile[];
  /** Set when the whole project is no longer active. */
  withdrawn?: string;
}

function pageUrl(source: PackageSource, env: SetupContext['env']): URL {
  const more = MORE_INDEXES.find((variable) => env[variable]);
  if (more) throw new IndexFault('not-asked', `${more} lets uv look in other places`);
  const index = source.index ?? (env.UV_DEFAULT_INDEX || env.UV_INDEX_URL || DEFAULT_INDEX);
  // uv lets an index be given as name=address.
  return below(index.replace(/^[\w-]+=/, ''), `${canonicalPackage('pypi', source.package)}/`);
}

function askFor(source: PackageSource, { env, signal }: SetupContext): Promise<Reply> {
  return get(pageUrl(source, env), { accept: ACCEPT, signal });
}

/** The simple API does not tell a package's executables. */
export async function findPythonPackage(source: PackageSource, context: SetupContext): Promise<Release> {
  return choose(source, await projectIn(await askFor(source, context))).release;
}

/** Its executables and links are known only to its wheel, which is downloaded. */
export async function describePythonPackage(source: PackageSource, context: SetupContext): Promise<Release> {
  const page = await askFor(source, context);
  const { release, files } = choose(source, await projectIn(page));
  const wheel = files.find(({ filename }) => filename.endsWith('.whl'));
  try {
    if (!wheel) throw new IndexFault('absent', 'it has no wheel');
    const url = referredTo(wheel.address, page.url);
    const { origin, username, password } = pageUrl(source, context.env);
    if (url.origin === origin) Object.assign(url, { username, password });
    return { ...release, ...(await readWheel(await bytesOf(await get(url, { signal: context.signal })))) };
  } catch (error) {
    if (!(error instanceof IndexFault)) throw error;
    context.signal.throwIfAborted();
    context.report(`The executables of ${release.label} are not known: ${error.message}`);
    return release;
  }
}

export async function listPythonPackage(source: PackageSource, context: SetupContext): Promise<History> {
  const project = await projectIn(await askFor(source, context));
  const versions = Array.from(groupBy(project.files, versionOf), ([version, files]) => {
    // Dates and yanks belong to files, and any one of them may be the one that is installed.
    const dates = files.flatMap(({ date }) => date ?? []);
    const yank = files.every(({ yanked }) => yanked) ? withdrawal('yanked', files[0]?.yanked) : undefined;
    return { version, date: dates.sort((a, b) => b - a)[0], withdrawn: yank ?? project.withdrawn };
  });
  return { versions, order: PYTHON };
}

/** The version that uv would install, and its files. */
function choose(source: PackageSource, project: Project): { release: Release; files: ListedFile[] } {
  const name = canonicalPackage('pypi', source.package);
  const specifier = specifierOf(source.version);
  // A yanked file is installed only for an exact pin.
  const usable = project.files.filter(({ yanked }) => !yanked || /^===?[^*,]+$/.test(specifier));
  const version = pep440.maxSatisfying(usable.map(versionOf).filter(PYTHON.knows), specifier);
  if (!version) throw noSuchVersion(name, source.version);
  const files = usable.filter((file) => versionOf(file) === version);
  const platforms = PLATFORMS.filter((platform) => files.some((file) => installsOn(platform, file)));
  return { release: { label: `${name} ${version}`, platforms }, files };
}

export function specifierOf(version = 'latest'): string {
  if (version === 'latest' || version === '*') return '';
  return /^[<>=!~]/.test(version) ? version : `==${version}`;
}

async function projectIn(reply: Reply): Promise<Project> {
  if (!reply.response.headers.get('content-type')?.includes('json')) return { files: await linksIn(reply) };
  const project = await objectOf(reply);
  if (!Array.isArray(project.files)) throw notAnIndex(reply);
  const files = project.files.map((file) => ({
    filename: String(valueAt(file, ['filename'])),
    address: String(valueAt(file, ['url'])),
    date: dateOf(valueAt(file, ['upload-time'])),
    yanked: valueAt(file, ['yanked']),
  }));
  const status = String(valueAt(project, ['project-status', 'status']) ?? 'active');
  const reason = valueAt(project, ['project-status', 'reason']);
  return { files, withdrawn: status === 'active' ? undefined : withdrawal(status, reason) };
}

/** A mirror may have only the HTML form, which is one link for each file. */
async function linksIn(reply: Reply): Promise<ListedFile[]> {
  const page = await textOf(reply);
  const links = page.split(/<a\s/i).flatMap((link) => {
    const [, attributes = '', text] = /^((?:"[^"]*"|'[^']*'|[^"'>])*)>([^<]*)/.exec(link.slice(0, 8192)) ?? [];
    const filename = text?.trim() ?? '';
    if (!DISTRIBUTION.test(filename)) return [];
    const attribute = (name: string): string | undefined =>
      new RegExp(`\\b${name}=(["'])(.*?)\\1`, 'i').exec(attributes)?.[2]?.replaceAll('&amp;', '&');
    const yanked = attribute('data-yanked') || /\bdata-yanked\b/.test(attributes);
    return [{ filename, address: attribute('href') ?? '', date: dateOf(attribute('data-upload-time')), yanked }];
  });
  if (links.length === 0 && !/pypi:repository-version|Links for/i.test(page)) throw notAnIndex(reply);
  return links;
}

const DISTRIBUTION = /\.(whl|zip|tgz|tar(\.\w+)?)$/i;

/** A wheel is name-version-tags.whl, and a source archive name-version.tar.gz, whose name may hold hyphens. */
function versionOf({ filename }: ListedFile): string {
  const parts = filename.replace(DISTRIBUTION, '').split('-');
  return (filename.endsWith('.whl') ? parts[1] : parts.at(-1)) ?? '';
}

function installsOn(platform: Platform, { filename }: ListedFile): boolean {
  // Source can be built anywhere.
  if (!filename.endsWith('.whl')) return true;
  const tags = filename.slice(filename.lastIndexOf('-') + 1);
  return tags === 'any.whl' || WHEEL_TAGS[platform].test(tags);
}
