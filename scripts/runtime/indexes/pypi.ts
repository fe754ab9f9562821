import pep440 from '@renovatebot/pep440';
import { valueAt } from '../../core/json.ts';
import { PLATFORMS } from '../../model/platform.ts';
import type { PackageSource, Platform } from '../../model/types.generated.ts';
import type { SetupContext } from '../setup/context.ts';
import { IndexFault, noSuchVersion, type Release } from './release.ts';
import { below, get, listIn, notAnIndex, type Reply, textOf } from './request.ts';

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
  isYanked: boolean;
}

/** The simple API does not tell a package's executables. */
export async function findPythonPackage(source: PackageSource, { env, signal }: SetupContext): Promise<Release> {
  const more = MORE_INDEXES.find((variable) => env[variable]);
  if (more) throw new IndexFault('not-asked', `${more} lets uv look in other places`);
  const name = source.package
    .replace(/\[.*/, '')
    .replace(/[-_.]+/g, '-')
    .toLowerCase();
  const index = source.index ?? (env.UV_DEFAULT_INDEX || env.UV_INDEX_URL || DEFAULT_INDEX);
  // uv lets an index be given as name=address.
  const files = await filesOf(await get(below(index.replace(/^[\w-]+=/, ''), `${name}/`), { accept: ACCEPT, signal }));

  const specifier = specifierOf(source.version);
  // A yanked file is installed only for an exact pin.
  const usable = files.filter(({ isYanked }) => !isYanked || /^===?[^*,]+$/.test(specifier));
  const versions = usable.map(versionOf).filter((version) => pep440.valid(version));
  const version = pep440.maxSatisfying(versions, specifier);
  if (!version) throw noSuchVersion(name, source.version);
  const own = usable.filter((file) => versionOf(file) === version);
  return {
    label: `${name} ${version}`,
    platforms: PLATFORMS.filter((platform) => own.some((file) => installsOn(platform, file))),
  };
}

function specifierOf(version = 'latest'): string {
  if (version === 'latest' || version === '*') return '';
  return /^[<>=!~]/.test(version) ? version : `==${version}`;
}

async function filesOf(reply: Reply): Promise<ListedFile[]> {
  if (reply.response.headers.get('content-type')?.includes('json')) {
    return (await listIn(reply, 'files')).map((file) => ({
      filename: String(valueAt(file, ['filename'])),
      isYanked: Boolean(valueAt(file, ['yanked'])),
    }));
  }
  // A mirror may have only the HTML form, which is one link for each file.
  const page = await textOf(reply);
  const links = page.split(/<a\s/i).flatMap((link) => {
    const [, attributes = '', text] = /^((?:"[^"]*"|'[^']*'|[^"'>])*)>([^<]*)/.exec(link.slice(0, 8192)) ?? [];
    const filename = text?.trim() ?? '';
    return DISTRIBUTION.test(filename) ? [{ filename, isYanked: /\bdata-yanked\b/.test(attributes) }] : [];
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
