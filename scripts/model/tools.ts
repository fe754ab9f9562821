import { keyOf, type Place } from '../documents/finding.ts';
import { type Checked, partOf } from '../documents/shape.ts';
import { normalPath, type Registry, type ServerRecord } from './registry.ts';
import type { DeclaredTool, LockedTool, RegistryTool } from './types.generated.ts';

/** One tool, from whichever of an entry, tools_registry.json and a lock describe it. */
export interface ToolRecord {
  id: string;
  idPlace: Place;
  server?: ServerRecord;
  /** The name its server lists it under. */
  listedName?: string;
  declared?: Checked<Partial<DeclaredTool> | Partial<RegistryTool>>;
  locked?: Checked<LockedTool>;
}

const cache = new WeakMap<Registry, ToolRecord[]>();

/** Every tool of a registry, with declared and locked ones merged by listed name. */
export function toolsOf(registry: Registry): ToolRecord[] {
  const tools = cache.get(registry) ?? collectTools(registry);
  cache.set(registry, tools);
  return tools;
}

/** What a tool's `mcp_server_path` may say to belong to a server: the folder of its code, or that of its entry. */
export function serverPathsOf({ id, value, definedIn }: ServerRecord): string[] {
  const paths = value.path === undefined ? [] : [normalPath(value.path)];
  return definedIn?.endsWith(`/${id}`) ? [...paths, definedIn] : paths;
}

function collectTools(registry: Registry): ToolRecord[] {
  const tools: ToolRecord[] = [];
  const byPath = new Map<string, ServerRecord>();
  for (const server of registry.servers) {
    for (const path of serverPathsOf(server)) byPath.set(path, server);
    for (const listedName of Object.keys(server.value.tools ?? {})) {
      const declared = partOf<DeclaredTool>(server, 'tools', listedName);
      tools.push({ id: `${server.id}.${listedName}`, idPlace: keyOf(declared.at()), server, listedName, declared });
    }
  }
  for (const declared of registry.tools) {
    const { id = '', mcp_server_path: path = '' } = declared.value;
    const server = byPath.get(normalPath(path));
    tools.push({ id, idPlace: declared.at('id'), server, listedName: server && id.split('.').at(-1), declared });
  }

  const declaredAs = new Map<string, ToolRecord[]>();
  for (const tool of tools.filter(({ server }) => server?.lock)) {
    const key = `${tool.server?.id}/${tool.listedName}`;
    declaredAs.set(key, [...(declaredAs.get(key) ?? []), tool]);
  }
  for (const server of registry.servers) {
    for (const [index, { name }] of server.lock?.value.tools?.entries() ?? []) {
      const locked = partOf<LockedTool>(server.lock as Checked<unknown>, 'tools', index);
      const declared = declaredAs.get(`${server.id}/${name}`)?.filter((tool) => !tool.locked) ?? [];
      for (const tool of declared) tool.locked = locked;
      if (declared.length === 0)
        tools.push({ id: `${server.id}.${name}`, idPlace: locked.at('name'), server, listedName: name, locked });
    }
  }
  return tools;
}
