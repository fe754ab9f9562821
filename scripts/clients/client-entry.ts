import { type JsonObject, mapValues } from '../core/json.ts';
import { inputsOf, renderTemplate, type Template } from '../model/template.ts';
import type { Client, LocalServer, Obstacle, RemoteServer, Spelling } from './client.ts';
import { forWindows } from './windows.ts';

export interface Context {
  serverId: string;
  onWindows: boolean;
  /** Variables that may well be unset, and that the user is not to be asked for. */
  quiet: ReadonlySet<string>;
}

/** A server in the client's own form, or why the client cannot say exactly that. */
export function toClientEntry(
  client: Client,
  server: LocalServer | RemoteServer,
  context: Context,
): JsonObject | Obstacle {
  const values = valuesOf(server);
  if (!takesVariables(client) && values.some((value) => inputsOf(value).length > 0)) {
    return 'cannot refer to a variable';
  }
  if (values.some((value) => wouldExpand(client, value, context))) return 'would expand text that is meant literally';
  const spell = spellingFor(client, context);
  if ('url' in server) return client.remote(server, spell);
  const local = context.onWindows ? forWindows(client, server) : server;
  return typeof local === 'string' ? local : client.local(local, spell);
}

export function takesVariables(client: Client): boolean {
  return Boolean(client.reference ?? client.forwardsVariables);
}

/** Names count too: some clients substitute in the text of the whole file. */
function valuesOf(server: LocalServer | RemoteServer): Template[] {
  const named = (record: Record<string, Template>): Template[] =>
    Object.entries(record).flatMap(([name, value]) => [[name], value]);
  if (!('url' in server)) return [server.command, ...server.args, server.cwd ?? [], ...named(server.env)];
  const { clientId = [], clientSecret = [], scopes = [] } = server.oauth;
  return [server.url, clientId, clientSecret, scopes, ...named(server.headers)];
}

function wouldExpand({ expands, expandsOnWindows }: Client, value: Template, { onWindows }: Context): boolean {
  const text = renderTemplate(value, () => '\0');
  return Boolean(expands?.test(text) || (onWindows && expandsOnWindows?.test(text)));
}

function spellingFor(client: Client, { serverId, quiet }: Context): Spelling {
  const refer = (name: string): string => {
    if (quiet.has(name) && client.quietReference) return client.quietReference(name);
    if (!client.reference) throw new Error(`${client.name} has no way to write a reference`);
    return client.reference(name, serverId);
  };
  const text = (value: Template): string => renderTemplate(value, refer);
  return {
    text,
    optional: (value) => value && text(value),
    list: (values) => values.map(text),
    map: (values) => mapValues(values, text),
  };
}
