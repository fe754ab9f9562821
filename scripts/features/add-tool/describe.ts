import { RosterError, UsageError } from '../../core/errors.ts';
import type { JsonObject } from '../../core/json.ts';
import { didYouMean } from '../../core/suggest.ts';
import { listOf } from '../../core/words.ts';
import { needsCredentials, statedCredential } from '../../model/auth.ts';
import { normalPath, type Registry, type ServerRecord } from '../../model/registry.ts';
import { serverPathsOf, toolsOf } from '../../model/tools.ts';
import type { LockedTool, RegistryTool, SafetyLevel, Status } from '../../model/types.generated.ts';

export interface ToolAnswers {
  name: string;
  description: string;
  domain: string;
  status: Status;
  safetyLevel: SafetyLevel;
}

/** Where a new tool belongs. */
export interface Placement {
  id: string;
  /** The name that its server lists it under. */
  listedName: string;
  path: string;
  server?: ServerRecord;
  locked?: LockedTool;
  /** Its server has a lock, which lacks it. */
  isUnlisted: boolean;
}

// The id names the schema files, so it is held to less than the format allows.
const TOOL_ID = /^[\w-]+(\.[\w-]+)*$/;

/** Finds the server of a new tool: the one that a flag names, or else the one that its id starts with. */
export function placeTool(registry: Registry, id: string, given: { server?: string; path?: string }): Placement {
  if (!TOOL_ID.test(id)) {
    throw new UsageError(
      `"${id}" is not a valid tool id`,
      'use letters, digits, "_" and "-", with a dot before the name, such as ledger.post_entry',
    );
  }
  const [prefix = id] = id.split('.');
  const listedName = id.slice(id.lastIndexOf('.') + 1);
  const ids = registry.servers.map((candidate) => candidate.id);
  if (given.server !== undefined && !ids.includes(given.server)) {
    const hint = registry.unreadIds.has(given.server) ? 'its entry has errors; see: npm run validate' : undefined;
    throw new UsageError(`there is no server "${given.server}"`, hint ?? didYouMean(given.server, ids));
  }
  const wanted = given.path === undefined ? undefined : normalPath(given.path);
  const server = registry.servers.find((candidate) =>
    wanted === undefined ? candidate.id === (given.server ?? prefix) : serverPathsOf(candidate).includes(wanted),
  );
  const path = wanted ?? (server ? serverPathsOf(server)[0] : `servers/${prefix}`);
  if (path === undefined) {
    throw new RosterError(
      `${server?.id} has no folder of its own that a tool could name`,
      `give it an entry with: mcp-roster import ${server?.definedIn}`,
    );
  }

  const twin = toolsOf(registry).find(
    (tool) => tool.declared && (tool.id === id || (server && tool.server === server && tool.listedName === listedName)),
  );
  if (twin) throw new RosterError(`the tool ${twin.id} exists already`, `see ${twin.idPlace.document.file}`);
  const listed = server?.lock?.value.tools;
  const locked = listed?.find(({ name }) => name === listedName);
  return { id, listedName, path, server, locked, isUnlisted: listed !== undefined && !locked };
}

/** What the flags say, and for the rest what the tool's server and its lock do. */
export function knownAnswers(placement: Placement, given: Partial<ToolAnswers>): Partial<ToolAnswers> {
  const { listedName, server, locked, isUnlisted } = placement;
  // Our own server may be about to get the tool. For anyone else's, the name is more likely mistyped.
  if (isUnlisted && server?.value.path === undefined && given.status !== 'stub') {
    const names = server?.lock?.value.tools?.map(({ name }) => name) ?? [];
    throw new RosterError(
      `${server?.id} does not list a tool "${listedName}"`,
      didYouMean(listedName, names) ?? `it has ${listOf(names) || 'none'}; for one that is planned, give --status stub`,
    );
  }
  const words = listedName.replace(/[_-]+/g, ' ');
  return {
    name: locked?.title || words.charAt(0).toUpperCase() + words.slice(1),
    description: locked?.description || server?.value.description,
    domain: server?.value.domain,
    status: (isUnlisted ? undefined : server?.value.status) ?? 'stub',
    safetyLevel: server?.value.safety_level,
    ...given,
  };
}

/** The tool's record, and its schemas by path. A locked tool starts from the schemas that its server gave. */
export function describeTool(
  { id, listedName, path, server, locked }: Placement,
  answers: ToolAnswers,
): { tool: RegistryTool; schemas: Map<string, JsonObject> } {
  const group = id.includes('.') ? id.slice(0, id.lastIndexOf('.')) : server?.id;
  const stem = ['schemas/tools', group, listedName].filter(Boolean).join('/');
  const starter = (description: string): JsonObject => ({ type: 'object', description, properties: {} });
  const input = locked ? locked.inputSchema : starter(`The arguments of ${id}.`);
  const output = locked ? locked.outputSchema : starter(`The structured result of ${id}.`);
  const schemas = new Map([[`${stem}.input.json`, input]]);
  if (output) schemas.set(`${stem}.output.json`, output);
  const entry = server?.value ?? {};
  const tool = {
    id,
    name: answers.name,
    description: answers.description,
    domain: answers.domain,
    status: answers.status,
    safety_level: answers.safetyLevel,
    auth_required: needsCredentials(entry),
    auth_type: statedCredential(entry) ?? null,
    mcp_server_path: path,
    input_schema: `${stem}.input.json`,
    output_schema: output ? `${stem}.output.json` : null,
  };
  return { tool, schemas };
}
