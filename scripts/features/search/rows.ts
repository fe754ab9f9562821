import { catalogServer } from '../../model/catalog.ts';
import type { Catalog, CatalogServer, CatalogTool } from '../../model/types.generated.ts';

/** What is searched and filtered: a server, or a tool with what it takes from its server. */
export type Row = CatalogServer & { tool?: CatalogTool };

function toolRow(tool: CatalogTool, server?: CatalogServer): Row {
  const { id, name, description, domain, status, safety_level, tags, capabilities } = tool;
  const { auth = null, owners, sources = [] } = server ?? {};
  const row = catalogServer(id, { name, description: description ?? '', tags: [...tags, ...capabilities] });
  return { ...row, domain, status, safety_level, auth, owners, sources, tool };
}

/** The servers, and the tools that belong to none: in a registry of only tools, those are the entries. */
export function serverRows({ servers, tools }: Catalog): Row[] {
  return [...servers, ...tools.filter(({ server }) => server === null).map((tool) => toolRow(tool))];
}

export function toolRows({ servers, tools }: Catalog): Row[] {
  const byId = new Map<string | null, CatalogServer>(servers.map((server) => [server.id, server]));
  return tools.map((tool) => toolRow(tool, byId.get(tool.server)));
}

export type Result = Record<string, string | string[] | boolean | null>;

export function serverResult({
  id,
  tool,
  name,
  description,
  domain,
  status,
  safety_level,
  auth,
  tags,
  owners = [],
  replaced_by,
}: Row): Result {
  const kind = tool ? 'tool' : 'server';
  return {
    id,
    kind,
    name,
    description,
    domain,
    status,
    safety_level,
    auth: auth?.type ?? null,
    tags: tool?.tags ?? tags,
    owners,
    replaced_by: replaced_by ?? null,
  };
}

export function toolResult({ tool, owners = [] }: Row): Result {
  const {
    id,
    server,
    effect = 'unknown',
    name,
    description,
    domain,
    status,
    safety_level,
    capabilities,
    tags,
    blocked = false,
  } = tool as CatalogTool;
  return { id, server, effect, name, description, domain, status, safety_level, capabilities, tags, owners, blocked };
}

/** The keys of each kind of result, for the heading of a CSV file that has no rows too. */
export const SERVER_KEYS = [
  'id',
  'kind',
  'name',
  'description',
  'domain',
  'status',
  'safety_level',
  'auth',
  'tags',
  'owners',
  'replaced_by',
];
export const TOOL_KEYS = [
  'id',
  'server',
  'effect',
  'name',
  'description',
  'domain',
  'status',
  'safety_level',
  'capabilities',
  'tags',
  'owners',
  'blocked',
];
