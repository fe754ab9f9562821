import type { Tool } from '@modelcontextprotocol/server';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/server/validators/ajv';
import { RosterError } from '../../scripts/core/errors.ts';
import { listOf } from '../../scripts/core/words.ts';
import ownTools from './own-tools.json' with { type: 'json' };
import type { OwnToolTypes } from './types.generated.ts';

export type OwnToolName = keyof OwnToolTypes;

/** The five tools. This project's registry lists them too, and a test holds the two together. */
export const OWN_TOOLS = ownTools as unknown as Tool[];

/** Offered with `--call-tool` only, so the registry does not list it. */
export const CALL_TOOL: Tool = {
  name: 'call_remote_mcp_tool',
  title: 'Call a tool of an enabled server',
  description:
    'Calls a tool of an enabled server that is not among your own tools. To learn the names and arguments, call enable_remote_mcp_server with wait set to true.',
  inputSchema: {
    type: 'object',
    properties: {
      name: { type: 'string', description: 'The tool, as <id>_<tool>.' },
      arguments: { type: 'object', description: "The tool's own arguments.", additionalProperties: true },
    },
    required: ['name'],
    additionalProperties: false,
  },
};

export const INSTRUCTIONS = `This server gives you the remote MCP servers that the user's team has approved. Their tools stay hidden until you enable them.
1. Find a server with search_remote_mcp_servers.
2. Call enable_remote_mcp_server with its id and "wait": true. Its tools and prompts then appear as <id>_<tool>. Without "wait" it connects only when tools are next listed.
3. If you are given a sign-in link, show it to the user. Once they have signed in, the tools appear.
4. If tools are missing, list_remote_mcp_servers says why.
5. When you are done with a server, call disable_remote_mcp_server to keep your tool list short.
reset_remote_mcp_server_auth signs the user out of a server. Never ask the user for a key or a password: secrets come from the gateway's environment.`;

export const CALL_TOOL_INSTRUCTIONS = `If an enabled server's tools do not appear among yours, call them through ${CALL_TOOL.name}.`;

const validator = new AjvJsonSchemaValidator();
const checks = new Map<Tool, ReturnType<typeof validator.getValidator>>();

export function checkArguments(tool: Tool, given: unknown): void {
  const check = checks.get(tool) ?? validator.getValidator(tool.inputSchema as object);
  checks.set(tool, check);
  const { errorMessage } = check(given);
  if (errorMessage === undefined) return;
  const { properties = {}, required = [] } = tool.inputSchema;
  const names = Object.keys(properties).map((name) => (required.includes(name) ? `${name} (required)` : name));
  throw new RosterError(
    `the arguments are not valid: ${errorMessage.replace(/\bdata\//g, '').replace(/\bdata /g, 'they ')}`,
    `this tool takes ${names.length > 0 ? listOf(names) : 'none'}`,
  );
}
