import { posix } from 'node:path';
import semver from 'semver';
import { asList, isObject, type JsonObject, mapValues, own, valueAt } from '../../core/json.ts';
import { isLoopback } from '../../core/network.ts';
import { oneLine } from '../../core/printable.ts';
import { parseDocument } from '../../documents/document.ts';
import { PLATFORMS } from '../../model/platform.ts';
import type { PackageSource, Platform } from '../../model/types.generated.ts';
import type { SetupContext } from '../setup/context.ts';
import { neutralFolder } from '../setup/neutral-folder.ts';
import { lastWords, runTool } from '../setup/tool.ts';
import { dateOf, type History, withdrawal } from './history.ts';
import type { NpmSettings } from './npm-settings.ts';
import { failureOfStatus, IndexFault, noSuchVersion, type Release } from './release.ts';
import { below, get, notAnIndex, objectOf, type Reply } from './request.ts';
import { SEMVER } from './version-order.ts';

const SHORT_FORM = 'application/vnd.npm.install-v1+json, application/json;q=0.8';
const FIELDS = ['name', 'version', 'bin', 'os', 'cpu'];
// By default npm takes over a minute to admit that a registry is down, and five to give up on a silent one.
const VIEW_OPTIONS = ['--json', '--fetch-retries=0', '--fetch-timeout=60000'];
const NPM_WORDS: Record<string, string> = { windows: 'win32', amd64: 'x64' };

type Packument = JsonObject & { versions: JsonObject };

export async function findNpmPackage(source: PackageSource, context: SetupContext): Promise<Release> {
  const { package: name, version = 'latest', index } = source;
  const manifest =
    index === undefined ? await askNpm(name, version, context) : await askIndex(index, name, version, context.signal);
  if (!manifest) throw noSuchVersion(name, version);
  return releaseOf(name, manifest);
}

function releaseOf(name: string, manifest: JsonObject): Release {
  const { bin, description, repository, homepage, license } = manifest;
  return {
    label: `${name} ${manifest.version}`,
    executables:
      typeof bin === 'string' ? { [posix.basename(name)]: bin } : isObject(bin) ? mapValues(bin, String) : {},
    platforms: PLATFORMS.filter((platform) => installsOn(platform, manifest)),
    about: {
      description,
      repository: valueAt(repository, ['url']) ?? repository,
      homepage,
      license: valueAt(license, ['type']) ?? license,
    },
  };
}

export async function listNpmPackage(
  source: PackageSource,
  settings: NpmSettings,
  signal: AbortSignal,
): Promise<History> {
  const packument = await askRegistry(source, settings, signal);
  const versions = Object.entries(packument.versions).map(([version, manifest]) => {
    const deprecated = valueAt(manifest, ['deprecated']);
    const withdrawn = deprecated ? withdrawal('deprecated', deprecated) : undefined;
    return { version, date: dateOf(valueAt(packument, ['time', version])), withdrawn };
  });
  const named = packument['dist-tags'];
  return { versions, order: SEMVER, named: isObject(named) ? mapValues(named, String) : undefined };
}

export async function describeNpmPackage(
  source: PackageSource,
  settings: NpmSettings,
  signal: AbortSignal,
): Promise<Release> {
  const manifest = own((await askRegistry(source, settings, signal)).versions, source.version ?? '');
  if (!isObject(manifest)) throw noSuchVersion(source.package, source.version);
  return releaseOf(source.package, manifest);
}

/** The long form of a package's document, since the short one has no dates. */
async function askRegistry(
  { package: name, index }: PackageSource,
  settings: NpmSettings,
  signal: AbortSignal,
): Promise<Packument> {
  const url = documentUrl(index ?? settings.registryFor(name), name);
  // An entry may not make the user's credentials travel in the clear.
  const isSafe = index === undefined || url.protocol === 'https:' || isLoopback(url.origin);
  const authorization = isSafe ? settings.authorizationFor(url) : undefined;
  const { connection } = settings;
  return packumentIn(await get(url, { accept: 'application/json', authorization, connection, signal }), name);
}

function documentUrl(registry: string, name: string): URL {
  return below(registry, name.replace('/', '%2F'));
}

async function packumentIn(reply: Reply, name: string): Promise<Packument> {
  const packument = await objectOf(reply);
  // A package whose versions were all unpublished keeps only its name.
  const versions = packument.versions ?? (packument.name === name ? {} : undefined);
  if (!isObject(versions)) throw notAnIndex(reply);
  return { ...packument, versions };
}

/** npm itself knows the user's registries, scopes, credentials and certificates. */
async function askNpm(name: string, version: string, context: SetupContext): Promise<JsonObject | undefined> {
  const spec = `${name}@${version}`;
  const options = { cwd: neutralFolder(), keepsAll: true };
  const result = await runTool(['npm', 'view', ...VIEW_OPTIONS, spec, ...FIELDS], context, options);
  const { value } = parseDocument('npm', result.stdout, { syntax: 'json' }).document;
  if (result.ok) {
    // A range gives each version in it.
    const manifests = asList<unknown>(value).filter(isObject);
    return manifests.sort((a, b) => semver.rcompare(String(a.version), String(b.version), true))[0];
  }
  const code = String(valueAt(value, ['error', 'code']));
  const summary = valueAt(value, ['error', 'summary']);
  const said = typeof summary === 'string' ? `: ${oneLine(summary)}` : lastWords(result);
  const isMalformed = code.startsWith('EINVALID');
  const kind = isMalformed ? 'absent' : code === 'ENEEDAUTH' ? 'refused' : failureOfStatus(Number(code.slice(1)));
  throw new IndexFault(kind, `npm could not look up ${spec}${said}`);
}

/** An index that the entry picks is asked directly, so that none of the user's credentials can go to it. */
async function askIndex(
  index: string,
  name: string,
  version: string,
  signal: AbortSignal,
): Promise<JsonObject | undefined> {
  const packument = await packumentIn(await get(documentUrl(index, name), { accept: SHORT_FORM, signal }), name);
  const { versions } = packument;
  const chosen =
    valueAt(packument, ['dist-tags', version]) ?? semver.maxSatisfying(Object.keys(versions), version, true);
  const manifest = own(versions, String(chosen));
  return isObject(manifest) ? manifest : undefined;
}

function installsOn(platform: Platform, { os, cpu }: JsonObject): boolean {
  const [system = '', processor = ''] = platform.split('-').map((word) => NPM_WORDS[word] ?? word);
  return admits(os, system) && admits(cpu, processor);
}

/** `os` and `cpu` list what is allowed, or with "!" what is not. */
function admits(field: unknown, word: string): boolean {
  const listed = asList<unknown>(field ?? []).map(String);
  if (listed.includes(`!${word}`)) return false;
  return listed.includes(word) || listed.every((item) => item === 'any' || item.startsWith('!'));
}
