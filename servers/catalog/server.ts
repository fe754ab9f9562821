import { randomUUID } from 'node:crypto';
import {
  type CallToolRequestParams,
  type CallToolResult,
  ProtocolError,
  ProtocolErrorCode,
  type RequestOptions,
  Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { RosterError } from '../../scripts/core/errors.ts';
import { rounded, stringifyExact } from '../../scripts/core/exact-json.ts';
import type { JsonObject } from '../../scripts/core/json.ts';
import { NO_TIMEOUT } from '../../scripts/core/limits.ts';
import { packageVersion } from '../../scripts/core/package.ts';
import { oneLine } from '../../scripts/core/printable.ts';
import { Access, type InputPlaces } from './access.ts';
import { askToEnable } from './approval.ts';
import {
  CALL_TOOL,
  CALL_TOOL_INSTRUCTIONS,
  checkArguments,
  INSTRUCTIONS,
  OWN_TOOLS,
  type OwnToolName,
} from './definitions.ts';
import type { Directory, Offered } from './directory.ts';
import { EnabledServers } from './enabled.ts';
import { sentences } from './explain.ts';
import { mergedName } from './names.ts';
import { ownTools } from './own-tools.ts';
import type { Remembered } from './remembered.ts';
import type { Host } from './upstream.ts';

interface GatewayOptions extends InputPlaces {
  remembered?: Remembered;
  callTool?: boolean;
  /** Resolves when the client can take more. Without it, servers are read as fast as they send. */
  room?: Host['room'];
  /** Takes lines for the user, which the agent does not see. */
  log?(line: string): void;
}

/** `onclose` is left for whoever uses the server. */
class GatewayServer extends Server {
  cleanUp: (() => Promise<void>) | undefined;
  #cleaning: Promise<void> | undefined;

  override async close(): Promise<void> {
    await super.close();
    await this.#cleaning;
  }

  protected override _onclose(): void {
    this.#cleaning = this.cleanUp?.();
    super._onclose();
  }
}

/** The gateway as an MCP server, and the servers behind it, which are closed with it. */
export function gatewayFor(
  directory: Directory,
  { remembered, callTool = false, room, log = () => {}, ...places }: GatewayOptions,
): { server: Server; enabled: EnabledServers } {
  const server = new GatewayServer(
    { name: 'mcp-roster-catalog', title: 'Catalog gateway', version: packageVersion },
    {
      capabilities: { tools: { listChanged: true }, prompts: { listChanged: true } },
      instructions: callTool ? `${INSTRUCTIONS}\n${CALL_TOOL_INSTRUCTIONS}` : INSTRUCTIONS,
    },
  );
  const enabled = new EnabledServers(
    (offered) => ({ ...hostFor(server, directory, offered, places, log), room }),
    remembered,
  );
  server.cleanUp = () => enabled.close();
  const listed = callTool ? [...OWN_TOOLS, CALL_TOOL] : OWN_TOOLS;
  const actions = ownTools(directory, enabled, callTool, (offered, signal) => askToEnable(server, offered, signal));

  async function call(params: CallToolRequestParams, context: ServerContext): Promise<CallToolResult> {
    const { name, arguments: input = {} } = params;
    const own = listed.find((tool) => tool.name === name);
    if (!own) return forward(params, context);
    checkArguments(own, rounded(input));
    if (own === CALL_TOOL) return forward({ ...(input as CallToolRequestParams), _meta: params._meta }, context);
    return toResult({ ...(await actions[name as OwnToolName](rounded(input) as never, context.mcpReq.signal)) });
  }

  async function forward(params: CallToolRequestParams, context: ServerContext): Promise<CallToolResult> {
    const { upstream, item } = await enabled.find('tools', params.name);
    // The client checks the result against the output schema. Doing so here would turn its choice into our error.
    const { outputSchema, ...toolDefinition } = item;
    const options = { ...relay(context, upstream.access), toolDefinition };
    const result = await upstream.forward((client) => client.callTool({ ...params, name: item.name }, options));
    return server.projectCallToolResult(result, outputSchema);
  }

  server.setRequestHandler('tools/list', async () => ({ tools: [...listed, ...(await enabled.list('tools'))] }));
  server.setRequestHandler('tools/call', ({ params }, context) =>
    call(params, context).catch((error): CallToolResult => {
      if (!(error instanceof RosterError)) throw error;
      return { isError: true, content: [{ type: 'text', text: sentences(error) }] };
    }),
  );
  server.setRequestHandler('prompts/list', async () => ({ prompts: await enabled.list('prompts') }));
  server.setRequestHandler('prompts/get', async ({ params }, context) => {
    const { upstream, item } = await enabled.find('prompts', params.name).catch((error) => {
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, sentences(error));
    });
    return upstream.forward((client) =>
      client.getPrompt({ ...params, name: item.name }, relay(context, upstream.access)),
    );
  });
  return { server, enabled };
}

/** As text, a result with a message is that message and then any tools. Other results are their JSON. */
function toResult(output: JsonObject): CallToolResult {
  const { message, tools } = output;
  const texts =
    typeof message === 'string' ? [message, ...(tools ? [stringifyExact({ tools })] : [])] : [stringifyExact(output)];
  return { content: texts.map((text) => ({ type: 'text', text })), structuredContent: output };
}

/** Cancellation goes to the server behind, and its progress comes back under the client's own token. */
function relay({ mcpReq: { signal, notify, _meta } }: ServerContext, access: Access): RequestOptions {
  const options: RequestOptions = { signal, timeout: NO_TIMEOUT };
  const progressToken = _meta?.progressToken;
  if (progressToken === undefined) return options;
  return {
    ...options,
    onprogress: (progress) =>
      notify({ method: 'notifications/progress', params: { ...access.redact(progress), progressToken } }),
  };
}

function hostFor(
  server: Server,
  directory: Directory,
  offered: Offered,
  places: InputPlaces,
  log: (line: string) => void,
): Host {
  const namespace = {
    isServer: (id: string) => directory.has(id),
    reserved: [...OWN_TOOLS, CALL_TOOL].map(({ name }) => name),
  };
  // A notice fails only when the client has gone.
  const ignore = (): void => {};
  const access = new Access(offered, places);
  const told = new Set<string>();
  return {
    access,
    tell(line) {
      if (!told.has(line)) log(access.redact(line));
      told.add(line);
    },
    rename: (name) => mergedName(offered.id, name, namespace),
    announce: (kind) => void server.notification({ method: `notifications/${kind}/list_changed` }).catch(ignore),
    elicit(url, over) {
      if (!server.getClientCapabilities()?.elicitation?.url) return undefined;
      const elicitationId = randomUUID();
      over.addEventListener('abort', () => server.createElicitationCompletionNotifier(elicitationId)().catch(ignore));
      const message = `Sign in to ${oneLine(offered.name)} (${offered.id}) so that its tools can be used.`;
      return server
        .elicitInput({ mode: 'url', url, message, elicitationId }, { signal: over, timeout: NO_TIMEOUT })
        .then(({ action }) => action === 'accept');
    },
  };
}
