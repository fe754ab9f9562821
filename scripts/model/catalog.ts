import { groupBy } from '../core/groups.ts';
import { type JsonObject, mapValues, sortBy, sortKeys } from '../core/json.ts';
import { needsCredentials, statedCredential } from './auth.ts';
import { effectOf } from './effect.ts';
import { bundleSchema } from './json-schema/bundle.ts';
import { schemaFile, schemaGraph } from './json-schema/graph.ts';
import { type Entry, normalPath, type Registry, type ServerRecord } from './registry.ts';
import { isStartable } from './selection.ts';
import { totalCostOf } from './token-cost.ts';
import { isBlocked } from './tool-access.ts';
import { type ToolRecord, toolsOf } from './tools.ts';
import type { Catalog, CatalogServer, CatalogTool, RegistryTool, Source } from './types.generated.ts';

export const DEFAULT_STARTUP_TIMEOUT = 30;
export const DEFAULT_CATALOG_NAME = 'MCP servers';

// Other keys follow in code-point order, so the order in which an author typed them changes nothing.
const LEADING_KEYS = [
  ...['$schema', 'id', 'type', 'name', 'description', 'domain', 'subdomain', 'status', 'safety_level'],
  ...['url', 'package', 'image', 'repository', 'command', 'version', 'when'],
];

/** The catalog of a registry that has no errors. */
export function buildCatalog(registry: Registry): Catalog {
  const settings = registry.settings?.value ?? {};
  const { files } = registry;
  const bundles = new Map<string, JsonObject>();
  const inline = (path: string | null | undefined): JsonObject | undefined => {
    // A stub may name a schema that is not written yet.
    if (!path || files?.inspect(path).kind !== 'file') return undefined;
    const file = normalPath(path);
    if (!bundles.has(file)) bundles.set(file, bundleSchema(schemaGraph(schemaFile(files, file), files)));
    return bundles.get(file);
  };
  const byId = <T extends { id: string }>(items: T[]): T[] =>
    sortKeys(
      sortBy(items, (item) => item.id),
      LEADING_KEYS,
    );
  const tools = toolsOf(registry).map((tool) => catalogTool(tool, inline));
  const toolsByServer = groupBy(tools, (tool) => tool.server);
  return {
    schema_version: 1,
    name: settings.name ?? DEFAULT_CATALOG_NAME,
    version: registry.version,
    ...(settings.namespace !== undefined && { namespace: settings.namespace }),
    ...(settings.catalog_url !== undefined && { catalog_url: settings.catalog_url }),
    ...(settings.lock?.enforce && { lock: { enforce: true } }),
    domains: byId(registry.taxonomy?.value.domains ?? []),
    profiles: sortKeys(settings.profiles ?? {}),
    servers: byId(registry.servers.map((server) => lockedServer(server, toolsByServer.get(server.id) ?? []))),
    tools: byId(tools),
  };
}

/** An older catalog, with what this release derives from the fields that it has. */
export function withDerivedFields(catalog: Catalog): Catalog {
  for (const tool of catalog.tools) {
    tool.effect ??= effectOf(tool.annotations);
    // No release had `tool_access` without `blocked`.
    tool.blocked ??= !isStartable(tool);
  }
  return catalog;
}

/** A catalog's server, with what its lock adds. */
export function lockedServer(
  { id, value, definedIn, lock }: ServerRecord,
  tools: readonly CatalogTool[],
): CatalogServer {
  const server = catalogServer(id, value, definedIn);
  if (!lock) return server;
  const tokens = totalCostOf(tools);
  return { ...server, locked_source: lock.value.source, ...(tokens !== undefined && { tokens }) };
}

/** An entry with its id and defaults filled in. What it does not say is null, never a guess. */
export function catalogServer(id: string, entry: Entry, definedIn?: string): CatalogServer {
  const { $schema: _schema, tools: _tools, ...fields } = entry;
  return {
    id,
    ...fields,
    name: entry.name ?? id,
    description: entry.description ?? '',
    domain: entry.domain ?? null,
    status: entry.status ?? null,
    safety_level: entry.safety_level ?? null,
    tags: entry.tags ?? [],
    auth: entry.auth ?? null,
    inputs: mapValues(entry.inputs ?? {}, (input) => ({ secret: false, required: true, multiple: false, ...input })),
    sources: (entry.sources ?? []).map(withDefaults),
    startup_timeout: entry.startup_timeout ?? DEFAULT_STARTUP_TIMEOUT,
    ...(definedIn !== undefined && { defined_in: definedIn }),
  };
}

function withDefaults(source: Source): Source {
  if (source.type === 'remote') return { ...source, transport: source.transport ?? 'streamable-http' };
  if (source.type !== 'image' || !source.build) return source;
  return { ...source, build: { context: '.', dockerfile: 'Dockerfile', ...source.build } };
}

export function catalogTool(
  tool: ToolRecord,
  inline: (path: string | null | undefined) => JsonObject | undefined,
): CatalogTool {
  const declared: Partial<RegistryTool> = tool.declared?.value ?? {};
  const locked = tool.locked?.value;
  const server = tool.server?.value ?? {};
  return {
    id: tool.id,
    name: declared.name ?? (locked?.title || tool.listedName || tool.id),
    description: declared.description ?? locked?.description ?? null,
    domain: declared.domain ?? server.domain ?? null,
    status: declared.status ?? server.status ?? null,
    safety_level: declared.safety_level ?? server.safety_level ?? null,
    effect: declared.effect ?? effectOf(locked?.annotations),
    blocked: isBlocked(tool),
    auth_required: declared.auth_required ?? needsCredentials(server),
    auth_type: (declared.auth_required === undefined ? statedCredential(server) : declared.auth_type) ?? null,
    mcp_server_path: declared.mcp_server_path ?? server.path ?? null,
    input_schema: inline(declared.input_schema) ?? locked?.inputSchema ?? null,
    output_schema: inline(declared.output_schema) ?? locked?.outputSchema ?? null,
    capabilities: declared.capabilities ?? [],
    tags: declared.tags ?? server.tags ?? [],
    external_source: declared.external_source ?? null,
    notes: declared.notes ?? server.notes ?? null,
    server: tool.server?.id ?? null,
    listed_name: tool.listedName ?? null,
    annotations: locked?.annotations ?? null,
    digest: locked?.digest ?? null,
    ...(locked?.other_digests && { other_digests: locked.other_digests }),
    tokens: locked?.tokens ?? null,
    ...Object.fromEntries(Object.entries(declared).filter(([key]) => key.startsWith('x-'))),
  };
}
