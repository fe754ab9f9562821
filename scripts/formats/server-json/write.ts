import { asList, compact } from '../../core/json.ts';
import { isLoopback } from '../../core/network.ts';
import { parsesAsUrl } from '../../core/parses-as-url.ts';
import { inputsUsedBy } from '../../model/launch/source-values.ts';
import { FALLBACK_NAMESPACE, officialNameOf } from '../../model/server-id.ts';
import type { CatalogServer, RemoteSource } from '../../model/types.generated.ts';
import { Inexpressible, type Lose, loseOtherFields, shortened, writeSources } from '../losses.ts';
import { isExactVersion, PUBLISHER_META, SCHEMA_URL } from './names.ts';
import type { OfficialPackage, OfficialRemote, ServerJson } from './types.generated.ts';
import { toPackage } from './write-package.ts';
import { ValueWriter } from './write-values.ts';

const HELD = ['name', 'description', 'version', 'repository', 'homepage', 'icon', 'official_name'];
const ICON_ADDRESS_LIMIT = 255;

export interface ServerJsonOptions {
  /** For a server that has no `official_name`. */
  namespace?: string;
  /** For publishing: the official API refuses `architecture`, so it moves to `_meta`. */
  official?: boolean;
}

/** A server as a server.json of the newest version. `json` is absent, and `losses` says why, when no source fits. */
export function toServerJson(
  server: CatalogServer,
  options: ServerJsonOptions = {},
): { json?: ServerJson; losses: string[] } {
  const losses = new Set<string>();
  try {
    const json = toRecord(server, options, (message) => losses.add(message));
    return { json, losses: [...losses] };
  } catch (error) {
    if (error instanceof Inexpressible) return { losses: [error.message] };
    throw error;
  }
}

function toRecord(server: CatalogServer, { namespace, official }: ServerJsonOptions, lose: Lose): ServerJson {
  const packages: OfficialPackage[] = [];
  const remotes: OfficialRemote[] = [];
  const architectures: { package: number; architecture: readonly string[] }[] = [];
  writeSources(server, lose, (source, loseOfSource) => {
    const write = new ValueWriter(server.inputs, loseOfSource);
    if (source.type === 'remote') return remotes.push(toRemote(source, write, official));
    const written = toPackage(source, write, loseOfSource);
    if (remotes.length > 0) lose('packages come before remotes, whatever the order of its sources');
    const platforms = asList(source.architecture);
    if (platforms.length === 0) return packages.push(written);
    if (!official) return packages.push(...platforms.map((architecture) => ({ ...written, architecture })));
    architectures.push({ package: packages.length, architecture: platforms });
    return packages.push(written);
  });

  loseOtherFields(server, HELD, lose);
  const used = new Set(server.sources.flatMap(inputsUsedBy));
  for (const name of Object.keys(server.inputs)) if (!used.has(name)) lose(`the unused input ${name} is left out`);
  if (server.official_name === undefined && namespace === undefined) {
    lose(`it has no "official_name" and there is no namespace, so its name starts with ${FALLBACK_NAMESPACE}`);
  }
  const version = [server.version, packages[0]?.version].find((text) => text && isExactVersion(text));
  if (server.version !== undefined && version !== server.version) lose('its version is left out, as it is not exact');
  const icon = server.icon && address(server.icon);
  const iconFits = icon?.startsWith('https:') && icon.length <= ICON_ADDRESS_LIMIT;
  if (server.icon && !iconFits) lose(`an icon must be an https address of at most ${ICON_ADDRESS_LIMIT} characters`);
  return compact({
    $schema: SCHEMA_URL,
    name: officialNameOf(server, namespace),
    title: shortened(server.name, 'name', lose),
    description: shortened(server.description, 'description', lose),
    version: version ?? '0.0.0',
    websiteUrl: server.homepage && address(server.homepage),
    repository: toRepository(server.repository),
    icons: icon && iconFits ? [{ src: icon }] : undefined,
    packages,
    remotes,
    _meta: architectures.length > 0 ? { [PUBLISHER_META]: { architectures } } : undefined,
  });
}

function toRemote(source: RemoteSource, write: ValueWriter, official = false): OfficialRemote {
  if (!source.url.startsWith('https://') && (official || !isLoopback(source.url))) {
    throw new Inexpressible('the address of a remote must start with https://');
  }
  const { value: url, variables } = write.value(source.url);
  return compact({
    type: source.transport ?? 'streamable-http',
    url,
    headers: write.headers(source.headers),
    variables,
  });
}

/** An address as RFC 3986 allows it, which is stricter than a browser. */
function address(text: string): string | undefined {
  if (!parsesAsUrl(text)) return undefined;
  const { origin, pathname, search, hash } = new URL(text);
  const strict = (part: string): string => part.replace(/[[\]|^{}`\\#]|%(?![\da-f]{2})/gi, encodeURIComponent);
  const rest = strict(pathname + search) + (hash && `#${strict(hash.slice(1))}`);
  return origin + (rest === '/' && !text.endsWith('/') ? '' : rest);
}

function toRepository(repository: string | undefined): ServerJson['repository'] {
  const url = repository && address(repository);
  return url ? { url, source: new URL(url).hostname.replace(/^(github|gitlab)\.com$/, '$1') } : undefined;
}
