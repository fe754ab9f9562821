import { valueAt } from '../../core/json.ts';
import { isLoopback } from '../../core/network.ts';
import { parseImage } from '../../model/launch/image.ts';
import { PLATFORMS } from '../../model/platform.ts';
import { IndexFault, type Release } from './release.ts';
import { addressOf, discard, get, notAnIndex, objectOf, type Reply, referredTo } from './request.ts';

const DEFAULT_REGISTRY = 'registry-1.docker.io';
const DEFAULT_REGISTRY_NAMES = ['docker.io', 'index.docker.io', DEFAULT_REGISTRY];
// A registry denies that it has a manifest whose type was not asked for.
const MANIFEST_TYPES = [
  'application/vnd.oci.image.index.v1+json',
  'application/vnd.oci.image.manifest.v1+json',
  'application/vnd.docker.distribution.manifest.list.v2+json',
  'application/vnd.docker.distribution.manifest.v2+json',
].join(', ');

/** Where Docker would look for an image with this name. */
export function repositoryOf(name: string): { url: string; isDefault: boolean } {
  const [first = '', ...rest] = name.split('/');
  const hasHost = rest.length > 0 && (/[.:]/.test(first) || first === 'localhost');
  const path = hasHost ? rest.join('/') : name;
  if (hasHost && !DEFAULT_REGISTRY_NAMES.includes(first.toLowerCase())) {
    // Docker lets a registry on this machine go without TLS.
    return { url: `${isLoopback(`http://${first}`) ? 'http' : 'https'}://${first}/v2/${path}`, isDefault: false };
  }
  return { url: `https://${DEFAULT_REGISTRY}/v2/${path.includes('/') ? '' : 'library/'}${path}`, isDefault: true };
}

/** Asks as anyone may: Docker's stored credentials are not used. */
export async function findImage(image: string, signal: AbortSignal): Promise<Release> {
  const parsed = parseImage(image);
  if (!parsed) throw new IndexFault('not-asked', `"${image}" is not an image's full name`);
  const repository = repositoryOf(parsed.name).url;
  const manifestUrl = addressOf(`${repository}/manifests/${parsed.digest ?? parsed.tag ?? 'latest'}`);
  let reply = await get(manifestUrl, { accept: MANIFEST_TYPES, signal });
  const authorization = await answerChallenge(reply, signal);
  // The token is for whoever made the challenge, which after a redirect is not the registry that was asked.
  if (authorization) reply = await get(reply.url, { accept: MANIFEST_TYPES, authorization, signal });

  const manifest = await objectOf(reply);
  if (Array.isArray(manifest.manifests)) {
    return releaseFor(
      image,
      manifest.manifests.map((item) => valueAt(item, ['platform'])),
    );
  }
  const config = valueAt(manifest, ['config', 'digest']);
  if (typeof config !== 'string' || !/^\w+:\w+$/.test(config)) throw notAnIndex(reply);
  const blob = await get(addressOf(`${repository}/blobs/${config}`), { authorization, signal });
  return releaseFor(image, [await objectOf(blob)]);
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
  const grant = await objectOf(reply);
  const token = grant.token ?? grant.access_token;
  if (typeof token !== 'string' || !/^[!-~]+$/.test(token)) throw notAnIndex(reply);
  return `Bearer ${token}`;
}

/** macOS and Windows run Linux containers, so an image runs wherever its CPU is. Attestations have the CPU "unknown". */
function releaseFor(label: string, builds: readonly unknown[]): Release {
  const processors = builds.map((build) => valueAt(build, ['architecture']));
  // A build that states no platform is for any.
  if (processors.includes(undefined)) return { label };
  const onLinux = processors.filter((_, index) => valueAt(builds[index], ['os']) === 'linux');
  return { label, platforms: PLATFORMS.filter((platform) => onLinux.includes(platform.split('-')[1])) };
}
