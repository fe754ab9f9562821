import { setTimeout as delay } from 'node:timers/promises';
import { RosterError } from '../../scripts/core/errors.ts';
import { countOf } from '../../scripts/core/words.ts';
import { needsCredentials, statedCredential } from '../../scripts/model/auth.ts';
import { successorNote } from '../../scripts/model/selection.ts';
import { Endpoint } from '../../scripts/runtime/remote/endpoint.ts';
import { forgetSignIn } from '../../scripts/runtime/remote/oauth/credentials.ts';
import type { OwnToolName } from './definitions.ts';
import type { Directory, Offered } from './directory.ts';
import { type EnabledServers, published } from './enabled.ts';
import type { OwnToolTypes } from './types.generated.ts';
import type { Upstream } from './upstream.ts';

/** A whole large catalog fits neither a model's context nor a client's buffer. */
const DEFAULT_LIMIT = 200;
/** Less than the minute after which clients give up on a call. */
const SIGN_IN_WAIT_MS = 45_000;

type Output<Name extends OwnToolName> = OwnToolTypes[Name]['output'];
type OwnTools = {
  [Name in OwnToolName]: (
    input: OwnToolTypes[Name]['input'],
    signal: AbortSignal,
  ) => Output<Name> | Promise<Output<Name>>;
};

/** What the five tools do. `withSchemas` is for an agent that will not see the enabled tools in its own list. */
export function ownTools(
  directory: Directory,
  enabled: EnabledServers,
  withSchemas: boolean,
  approve: (server: Offered, signal: AbortSignal) => Promise<void>,
): OwnTools {
  return {
    search_remote_mcp_servers({ query = '', limit = DEFAULT_LIMIT, offset = 0 }) {
      const matches = directory.search(query);
      const servers = matches.slice(offset, offset + limit).map((server) => ({
        ...row(server),
        description: server.description,
        ...(server.domain && { category: server.domain }),
        ...(server.tags.length > 0 && { tags: server.tags }),
        ...(server.safety_level && { safety_level: server.safety_level }),
        enabled: enabled.has(server),
        ...(server.status === 'deprecated' && { deprecated: true }),
        ...(server.status === 'deprecated' && server.replaced_by && { replaced_by: server.replaced_by }),
      }));
      return {
        ...(servers.length < matches.length && { total: matches.length }),
        ...(offset + limit < matches.length && { next_offset: offset + limit }),
        servers,
      };
    },

    list_remote_mcp_servers: () => ({
      servers: enabled.all.map(({ server, started, tools, problem, warnings, signIn }) => ({
        ...row(server),
        started,
        ...(tools.items.size > 0 && { tools: [...tools.items.keys()] }),
        ...(problem && { error: problem }),
        ...(warnings.length > 0 && { warnings }),
        ...(signIn.url && { sign_in_url: signIn.url }),
      })),
    }),

    async enable_remote_mcp_server({ id, wait }, signal) {
      const server = directory.require(id);
      const already = enabled.has(server) ? 'already ' : '';
      if (server.safety_level === 'restricted' && !already) {
        // Nobody is asked about a server that could not start anyway.
        enabled.accessTo(server).check();
        await approve(server, signal);
      }
      const upstream = await enabled.enable(server);
      const caveat = server.status === 'deprecated' ? `, though it is deprecated${successorNote(server)}` : '';
      const status = `${server.id} is ${already}enabled${caveat}.`;
      if (wait) return connectNow(upstream, status, withSchemas);
      const next = upstream.started
        ? ''
        : ' It connects when tools are next listed. To connect now, call again with "wait": true.';
      return { id: server.id, started: upstream.started, message: status + next };
    },

    async disable_remote_mcp_server({ id }) {
      const server = directory.require(id);
      if (!enabled.has(server)) {
        throw new RosterError(`${server.id} is not enabled`, 'see list_remote_mcp_servers for those that are');
      }
      await enabled.disable(server);
      return { id: server.id, message: `${server.id} is disabled, and its tools are gone.` };
    },

    async reset_remote_mcp_server_auth({ id }) {
      const server = directory.require(id);
      const nothing = {
        id: server.id,
        cleared: false,
        message: `${server.id} does not use OAuth, so there is no sign-in to reset.`,
      };
      if (server.auth && server.auth.type !== 'oauth') return nothing;
      const { plan, options } = enabled.accessTo(server).route();
      const endpoint = new Endpoint(plan, options);
      if (!endpoint.usesOAuth) return nothing;
      // First, so that a sign-in under way cannot store tokens afterwards.
      await enabled.disable(server);
      const cleared = await forgetSignIn(endpoint);
      const outcome = cleared ? `The sign-in to ${server.id} is deleted` : `${server.id} had no stored sign-in`;
      return {
        id: server.id,
        cleared,
        message: `${outcome}, and the server is disabled. Enable it to sign in afresh.`,
      };
    },
  };
}

function row(server: Offered): { id: string; title: string; url: string; auth: 'none' | 'api_key' | 'oauth' } {
  const { id, name: title, remote } = server;
  const kind = statedCredential(server) === 'oauth' ? 'oauth' : 'api_key';
  return { id, title, url: remote.url, auth: needsCredentials(server, remote) ? kind : 'none' };
}

async function connectNow(
  upstream: Upstream,
  status: string,
  withSchemas: boolean,
): Promise<Output<'enable_remote_mcp_server'>> {
  const { server, signIn } = upstream;
  await upstream.tools.refresh().done;
  if (upstream.problem && signIn.elicited) {
    await Promise.race([signIn.elicited, delay(SIGN_IN_WAIT_MS, undefined, { ref: false })]);
    await upstream.tools.refresh().done;
  }
  const { problem, warnings, started } = upstream;
  if (problem && signIn.url)
    return { id: server.id, started, message: `${status} ${problem}`, sign_in_url: signIn.url };
  if (problem) throw new RosterError(`${server.id} is enabled but did not start. ${problem}`);
  const tools = published(upstream, 'tools').map(({ name, description, inputSchema }) => ({
    name,
    description,
    ...(withSchemas && { inputSchema }),
  }));
  const notes = warnings.map((warning) => ` Note: ${warning}.`).join('');
  return { id: server.id, started, message: `${status} It has ${countOf(tools.length, 'tool')}.${notes}`, tools };
}
