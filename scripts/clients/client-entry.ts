import { type JsonObject, mapValues, own } from '../core/json.ts';
import { type Folder, isFolderName } from '../model/launch/folders.ts';
import { isRequired } from '../model/launch/source-values.ts';
import { inputsOf, renderTemplate, type Template, templateOf } from '../model/template.ts';
import type { Input } from '../model/types.generated.ts';
import type { Client, LocalServer, Obstacle, RemoteServer, Spelling } from './client.ts';
import { forWindows } from './windows.ts';

export interface Context {
  serverId: string;
  onWindows: boolean;
  /** Variables that may well be unset, and that the user is not to be asked for. */
  quiet: ReadonlySet<string>;
  /** The inputs that are passed by reference. */
  inputs: Readonly<Record<string, Input>>;
}

// Text that no client reads as syntax inside a reference, and that needs no encoding in an address.
const PLAIN_FALLBACK = /^[\w./:-]*$/;

/** A server in the client's own form, or why the client cannot say exactly that. */
export function toClientEntry(
  client: Client,
  given: LocalServer | RemoteServer,
  context: Context,
): JsonObject | Obstacle {
  const server = client.startsInProject && !client.knowsFolders ? withRelativeCommand(given) : given;
  const values = valuesOf(server);
  const names: string[] = [];
  for (const value of values) for (const name of inputsOf(value)) names.push(name);
  const folder = names.filter(isFolderName).find((name) => folderSpelling(client, name, context) === undefined);
  if (folder) return `has no word for \${${folder}}`;
  if (!takesVariables(client) && names.length > 0) return 'cannot refer to a variable';
  if (values.some((value) => wouldExpand(client, value, context))) return 'would expand text that is meant literally';
  const unsettable = names.length > 0 && needsValue(client, server, values, context);
  if (unsettable) return `cannot do without ${unsettable} when it is unset`;
  const spell = spellingFor(client, context, 'url' in server);
  if ('url' in server) return client.remote(server, spell);
  const local = context.onWindows ? forWindows(client, server) : server;
  return typeof local === 'string' ? local : client.local(local, spell);
}

function withRelativeCommand(server: LocalServer | RemoteServer): LocalServer | RemoteServer {
  if ('url' in server || server.cwd) return server;
  const [first, ...rest] = server.command;
  const isInProject = typeof first === 'object' && first.input === 'workspaceFolder' && String(rest[0]).startsWith('/');
  return isInProject ? { ...server, command: templateOf('.', ...rest) } : server;
}

function folderSpelling(client: Client, name: Folder, { serverId, onWindows }: Context): string | undefined {
  if (client.knowsFolders) return `\${${name}}`;
  return name === 'userHome' ? client.reference?.(onWindows ? 'USERPROFILE' : 'HOME', serverId) : undefined;
}

export function takesVariables(client: Client): boolean {
  return Boolean(client.reference ?? client.forwardsVariables);
}

/** Names count too: some clients substitute in the text of the whole file. */
function valuesOf(server: LocalServer | RemoteServer): Template[] {
  const isRemote = 'url' in server;
  const stated = isRemote
    ? [server.url, server.oauth.clientId, server.oauth.clientSecret, server.oauth.scopes]
    : [server.command, ...server.args, server.cwd];
  const values = stated.filter((value) => value !== undefined);
  const named = isRemote ? server.headers : server.env;
  for (const name in named) values.push([name], named[name] as Template);
  return values;
}

/** An optional input that the client cannot do without. An empty variable is much like none; an empty flag or token is not. */
function needsValue(
  client: Client,
  server: LocalServer | RemoteServer,
  values: readonly Template[],
  { inputs }: Context,
): string | undefined {
  const isWholeVariable = (value: Template): boolean =>
    value.length === 1 && 'env' in server && Object.values(server.env).includes(value);
  const isCovered = (input: Input | undefined, value: Template): boolean => {
    // Who gives --use for a client with no fallbacks has undertaken to set the variable.
    if (isRequired(input) || !(client.referenceOr || input?.from_env)) return true;
    if (input?.default === undefined) return isWholeVariable(value);
    return client.referenceOr !== undefined && PLAIN_FALLBACK.test(input.default);
  };
  for (const value of values) {
    const name = inputsOf(value).find((one) => !isCovered(own(inputs, one), value));
    if (name) return name;
  }
  return undefined;
}

function wouldExpand({ expands, expandsOnWindows }: Client, value: Template, { onWindows }: Context): boolean {
  const text = renderTemplate(value, () => '\0');
  return Boolean(expands?.test(text) || (onWindows && expandsOnWindows?.test(text)));
}

function spellingFor(client: Client, context: Context, isRemote: boolean): Spelling {
  const { serverId, quiet, inputs } = context;
  const refer = (name: string): string => {
    if (isFolderName(name)) return folderSpelling(client, name, context) ?? '';
    const input = own(inputs, name);
    if ((quiet.has(name) || !isRequired(input)) && client.referenceOr)
      return client.referenceOr(name, input?.default ?? '');
    // VS Code is reported not to fill in a variable in a header.
    if ((quiet.has(name) || (input?.from_env && !isRemote)) && client.quietReference)
      return client.quietReference(name);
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
