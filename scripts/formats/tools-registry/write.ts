import type { JsonObject } from '../../core/json.ts';
import { effectOf } from '../../model/effect.ts';
import { findServer, isStartable } from '../../model/selection.ts';
import { toServerId } from '../../model/server-id.ts';
import type { Catalog, CatalogTool, RegistryTool, ToolsRegistry } from '../../model/types.generated.ts';
import type { Loss, Written } from '../adapter.ts';

type SchemaRole = 'input' | 'output';

export interface ToolsOptions {
  lastUpdated: string;
  /** The file that already holds a tool's schema, from the registry root. */
  declaredPath(tool: CatalogTool, role: SchemaRole): string | undefined;
  /** Whether there is a folder to write other schemas into. */
  canWriteSchemas: boolean;
}

const NEEDED = ['domain', 'status', 'safety_level'] as const;
const UNHELD = ['annotations', 'digest'] as const;

/** A tools_registry.json, and the schema files that it names by path. */
export function toToolsRegistry(
  catalog: Catalog,
  tools: readonly CatalogTool[],
  options: ToolsOptions,
): Written<ToolsRegistry> & { schemas: Map<string, JsonObject> } {
  const schemas = new Map<string, JsonObject>();
  const leftOut: Loss[] = [];
  const losses: Loss[] = [];

  const pathOf = (tool: CatalogTool, role: SchemaRole): string | null => {
    const schema = tool[`${role}_schema`];
    if (!schema) return null;
    let path = options.declaredPath(tool, role);
    if (path === undefined && !options.canWriteSchemas) {
      losses.push({
        id: tool.id,
        message: 'a schema that has no file of its own is left out; give --out to write one',
      });
      return null;
    }
    // Ids that differ only in case or punctuation would share a file.
    for (let count = 1; path === undefined; count++) {
      const free = `schemas/exported/${toServerId(tool.id)}${count === 1 ? '' : `.${count}`}.${role}.json`;
      if (!schemas.has(free)) path = free;
    }
    schemas.set(path, schema);
    return path;
  };

  const written = tools.flatMap((tool): RegistryTool[] => {
    const { id, domain, status, safety_level } = tool;
    const server = tool.server === null ? undefined : findServer(catalog, tool.server);
    const path = tool.mcp_server_path ?? server?.defined_in;
    if (domain === null || status === null || safety_level === null || path === undefined) {
      leftOut.push({ id, message: `it has no ${NEEDED.find((field) => tool[field] === null) ?? 'path'}` });
      return [];
    }
    if (tool.blocked && isStartable(tool)) {
      leftOut.push({ id, message: 'it is blocked, and the format cannot say so' });
      return [];
    }
    if (!/^\S(.*\S)?$/.test(id)) {
      leftOut.push({ id, message: 'the format takes no line break in an id, nor a space at its end' });
      return [];
    }
    if (!tool.description?.trim()) losses.push({ id, message: 'it has no description, so its name stands in for one' });
    for (const field of UNHELD)
      if (tool[field] !== null) losses.push({ id, message: `there is no place for "${field}"` });
    // Other readers of the format do not know "effect".
    if (tool.effect !== effectOf(tool.annotations)) losses.push({ id, message: 'there is no place for "effect"' });
    const extensions = Object.entries(tool).filter(([key]) => key.startsWith('x-'));
    return [
      {
        id,
        name: tool.name,
        description: tool.description?.trim() ? tool.description : tool.name,
        domain,
        status,
        safety_level,
        auth_required: tool.auth_required,
        auth_type: tool.auth_type,
        mcp_server_path: path,
        input_schema: pathOf(tool, 'input'),
        output_schema: pathOf(tool, 'output'),
        capabilities: tool.capabilities,
        tags: tool.tags,
        external_source: tool.external_source,
        notes: tool.notes,
        ...Object.fromEntries(extensions),
      },
    ];
  });
  const document = { version: catalog.version, last_updated: options.lastUpdated, tools: written };
  return { document, schemas, leftOut, losses };
}
