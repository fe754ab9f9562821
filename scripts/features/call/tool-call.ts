import type { CallToolResult } from '@modelcontextprotocol/client';
import { RosterError, UsageError } from '../../core/errors.ts';
import { isObject, type JsonObject } from '../../core/json.ts';
import { NO_TIMEOUT } from '../../core/limits.ts';
import { didYouMean } from '../../core/suggest.ts';
import { isStartable } from '../../model/selection.ts';
import type { Catalog, CatalogTool } from '../../model/types.generated.ts';
import { problemsWith } from './schema-check.ts';
import type { Session } from './session.ts';

export type CallableTool = CatalogTool & { server: string; listed_name: string };

export function requireTool(catalog: Catalog, id: string): CallableTool {
  const tool = catalog.tools.find((each) => each.id === id);
  if (!tool) {
    const guess = didYouMean(
      id,
      catalog.tools.map((each) => each.id),
    );
    throw new UsageError(`there is no tool "${id}"`, guess ?? 'find one with: mcp-roster search --tools <words>');
  }
  if (!isStartable(tool))
    throw new RosterError(`${id} is ${tool.status === 'stub' ? 'a stub' : 'archived'}, so it is not called`);
  if (tool.blocked)
    throw new RosterError(`${id} is blocked by the "tool_access" of ${tool.server}, so it is not called`);
  if (tool.server === null || tool.listed_name === null)
    throw new RosterError(`${id} has no server to call`, 'give an entry its mcp_server_path as "path"');
  return { ...tool, server: tool.server, listed_name: tool.listed_name };
}

/** Throws unless these are arguments that the catalog says the tool takes. */
export function checkArguments(tool: CatalogTool, given: unknown, warn: (message: string) => void): JsonObject {
  if (!isObject(given)) throw new UsageError(`the arguments of ${tool.id} must be an object`);
  const problems = tool.input_schema ? problemsWith(tool.input_schema, given) : [];
  if (!problems) warn(`the input schema of ${tool.id} cannot be used, so the arguments go unchecked`);
  if (!problems?.length) return given;
  throw new UsageError(`wrong arguments for ${tool.id}: ${problems.join('; ')}`, `see: mcp-roster show ${tool.id}`);
}

export async function sendCall(
  session: Session,
  tool: CallableTool,
  args: JsonObject,
  signal?: AbortSignal,
): Promise<CallToolResult> {
  await session.requireAdmitted(tool.listed_name, signal);
  // With no output schema here, the SDK leaves the result for `checkResult` to judge.
  const toolDefinition = { name: tool.listed_name, inputSchema: { ...tool.input_schema, type: 'object' as const } };
  const options = { signal, timeout: NO_TIMEOUT, toolDefinition };
  return session.request((client) => client.callTool({ name: tool.listed_name, arguments: args }, options));
}

/** Throws for a structured result that is not what the catalog promises. */
export function checkResult(tool: CatalogTool, result: CallToolResult, warn: (message: string) => void): void {
  if (!tool.output_schema || result.isError) return;
  const { structuredContent } = result;
  const problems =
    structuredContent === undefined ? ['it has none'] : problemsWith(tool.output_schema, structuredContent);
  if (!problems) warn(`the output schema of ${tool.id} cannot be used, so the result goes unchecked`);
  if (!problems?.length) return;
  throw new RosterError(
    `${tool.id} ran, but its structured result does not match the catalog: ${problems.join('; ')}`,
    `see whether it has changed: mcp-roster probe ${tool.server}`,
  );
}

export function textOf({ content }: CallToolResult): string {
  return content.map((part) => (part.type === 'text' ? part.text : `[${part.type}]`)).join('\n');
}
