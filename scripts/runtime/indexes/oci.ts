import { createHash } from 'node:crypto';
import { valueAt } from '../../core/json.ts';
import { isLoopback } from '../../core/network.ts';
import { DEFAULT_IMAGE_REGISTRY, parseImage, splitRegistry } from '../../model/launch/image.ts';
import { PLATFORMS } from '../../model/platform.ts';
import { failureOfStatus, IndexFault, type Release } from './release.ts';
import {
  addressOf,
  bytesOf,
  discard,
  get,
  type IndexRequest,
  notAnIndex,
  objectOf,
  parseObject,
  type Reply,
  referredTo,
  requireOk,
} from './request.ts';

const DEFAULT_REGISTRY = 'registry-1.docker.io';
const DEFAULT_REGISTRY_NAMES = [DEFAULT_IMAGE_REGISTRY, 'index.docker.io', DEFAULT_REGISTRY];
const MAX_PAGES = 1000;
// A registry denies that it has a manifest whose type was not asked for.
const MANIFEST_TYPES = [
  'application/vnd.oci.image.index.v1+json',
  'application/vnd.oci.image.manifest.v1+json',
  'application/vnd.docker.distribution.manifest.list.v2+json',
  'application/vnd.docker.distribution.manifest.v2+json',
].join(', ');

/** Where Docker would look for an image with this name. */
export function repositoryOf(name: string): { url: string; isDefault: boolean } {
  const { registry, path } = splitRegistry(name);
  if (!DEFAULT_REGISTRY_NAMES.includes(registry.toLowerCase())) {
    // Docker lets a registry on this machine go without TLS.
    return { url: `${isLoopback(`http://${registry}`) ? 'http' : 'https'}://${registry}/v2/${path}`, isDefault: false };
  }
  return { url: `https://${DEFAULT_REGISTRY}/v2/${path.includes('/') ? '' : 'library/'}${path}`, isDefault: true };
}

export async function findImage(image: string, signal: AbortSignal): Promise<Release> {
  const parsed = parseImage(image);
  if (!parsed) throw new IndexFault('not-asked', `"${image}" is not an image's full name`);
  const release = await new ImageRepository(parsed.name).find(parsed.digest ?? parsed.tag ?? 'latest', signal);
  return { ...release, label: image };
}

/** All the images of one name. It asks as anyone may: Docker's stored credentials are not used. */
export class ImageRepository {
  readonly #name: string;
  /** A token is for whoever made the challenge, which after a redirect is not the registry that was asked. */
  readonly #tokens = new Map<string, string>();

  constructor(name: string) {
    this.#name = name;
  }

  async tags(signal: AbortSignal): Promise<string[]> {
    const pages: unknown[] = [];
    let url = this.#url('tags/list?n=1000');
    while (pages.length < MAX_PAGES) {
      const reply = await this.#get(url, { signal });
      const { tags } = await objectOf(reply);
      // A repository whose tags were all removed lists null.
      if (tags !== null && !Array.isArray(tags)) throw notAnIndex(reply);
      pages.push(tags ?? []);
      const [, next] = /<([^>]*)>[^<]*\brel="?next\b/.exec(reply.response.headers.get('link') ?? '') ?? [];
      if (next === undefined) return pages.flat().map(String);
      url = referredTo(next, reply.url);
    }
    throw new IndexFault('unreachable', `the tags of ${this.#name} fill more than ${MAX_PAGES} pages`);
  }

  /** HEAD comes first, since hosted registries count each GET of a manifest as a pull. */
  async digest(reference: string, signal: AbortSignal): Promise<string> {
    const head = await this.#manifest(reference, { method: 'HEAD', signal });
    await requireOk(head);
    const stated = head.response.headers.get('docker-content-digest') ?? '';
    if (/^sha256:[0-9a-f]{64}$/.test(stated)) return stated;
    const reply = await this.#manifest(reference, { signal });
    const body = await bytesOf(reply);
    parseObject(body.toString(), reply);
    return `sha256:${createHash('sha256').update(body).digest('hex')}`;
  }

  /** With its platforms. */
  async find(reference: string, signal: AbortSignal): Promise<Release> {
    const { builds } = await this.#read(reference, signal);
    return releaseFor(this.#name, builds);
  }

  /** With its platforms and its labels, which for several platforms are those of the first. */
  async describe(reference: string, signal: AbortSignal): Promise<Release> {
    const { builds, labels } = await this.#read(reference, signal);
    const first = valueAt(
      builds.find((build) => valueAt(build, ['platform', 'os']) === 'linux'),
      ['digest'],
    );
    const inner = isDigest(first) ? (await this.#read(first, signal)).labels : [];
    const label = (name: string): unknown =>
      [...labels, ...inner].map((each) => valueAt(each, [`org.opencontainers.image.${name}`])).find(Boolean);
    return {
      ...releaseFor(this.#name, builds),
      about: {
        description: label('description'),
        repository: label('source'),
        homepage: label('url'),
        license: label('licenses'),
      },
    };
  }

  /** A manifest lists a build for each platform, or else is the one build, whose config names its platform. */
  async #read(reference: string, signal: AbortSignal): Promise<{ builds: unknown[]; labels: unknown[] }> {
    const reply = await this.#manifest(reference, { signal });
    const manifest = await objectOf(reply);
    if (Array.isArray(manifest.manifests)) return { builds: manifest.manifests, labels: [manifest.annotations] };
    const digest = valueAt(manifest, ['config', 'digest']);
    if (!isDigest(digest)) throw notAnIndex(reply);
    const config = await objectOf(await this.#get(this.#url(`blobs/${digest}`), { signal }));
    return { builds: [{ platform: config }], labels: [manifest.annotations, valueAt(config, ['config', 'Labels'])] };
  }

  #manifest(reference: string, request: IndexRequest): Promise<Reply> {
    return this.#get(this.#url(`manifests/${reference}`), { ...request, accept: MANIFEST_TYPES });
  }

  #url(path: string): URL {
    return addressOf(`${repositoryOf(this.#name).url}/${path}`);
  }

  async #get(url: URL, request: IndexRequest): Promise<Reply> {
    const reply = await get(url, { ...request, authorization: this.#tokens.get(url.origin) });
    const authorization = await answerChallenge(reply, request.signal);
    if (!authorization) return reply;
    this.#tokens.set(reply.url.origin, authorization);
    return get(reply.url, { ...request, authorization });
  }
}

function isDigest(value: unknown): value is string {
  return typeof value === 'string' && /^\w+:\w+$/.test(value);
}

/** Even a public image needs a token, which the realm that the registry names gives to anyone. */
async function answerChallenge({ url, response }: Reply, signal: AbortSignal): Promise<string | undefined> {
  const challenge = response.headers.get('www-authenticate') ?? '';
  const parameter = (name: string): string | undefined => new RegExp(`\\b${name}="([^"]*)"`, 'i').exec(challenge)?.[1];
  const realm = parameter('realm');
  if (response.status !== 401 || !/^Bearer /i.test(challenge) || realm === undefined) return undefined;
  await discard(response);
  const tokenUrl = referredTo(realm, url);
  for (const name of ['service', 'scope']) {
    const value = parameter(name);
    if (value) tokenUrl.searchParams.set(name, value);
  }
  const reply = await get(tokenUrl, { signal });
  // A token service that is not found says nothing of the image.
  if (failureOfStatus(reply.response.status) === 'absent') throw notAnIndex(reply);
  const grant = await objectOf(reply);
  const token = grant.token ?? grant.access_token;
  if (typeof token !== 'string' || !/^[!-~]+$/.test(token)) throw notAnIndex(reply);
  return `Bearer ${token}`;
}

/** macOS and Windows run Linux containers, so an image runs wherever its CPU is. Attestations have the CPU "unknown". */
function releaseFor(label: string, listed: readonly unknown[]): Release {
  const builds = listed.map((build) => valueAt(build, ['platform']));
  const processors = builds.map((build) => valueAt(build, ['architecture']));
  // A build that states no platform is for any.
  if (processors.includes(undefined)) return { label };
  const onLinux = processors.filter((_, index) => valueAt(builds[index], ['os']) === 'linux');
  return { label, platforms: PLATFORMS.filter((platform) => onLinux.includes(platform.split('-')[1])) };
}
