import { RosterError, UsageError } from '../../core/errors.ts';
import { parseExact, stringifyExact, withBigInts } from '../../core/exact-json.ts';
import { asList, mapValues } from '../../core/json.ts';
import { requireServer } from '../../model/selection.ts';
import type { Catalog, Source } from '../../model/types.generated.ts';
import { Startup } from '../../runtime/startup.ts';
import { Session } from './session.ts';
import { checkArguments, checkResult, requireTool, sendCall, textOf } from './tool-call.ts';

export interface ConnectOptions {
  /** Inputs by name. Any other is read from `env`. */
  values?: Readonly<Record<string, string | readonly string[]>>;
  /** The environment of a local server, and where inputs are looked up. The default is this process's. */
  env?: Readonly<Record<string, string | undefined>>;
  /** The type of source to use. The default is the first that fits this machine. */
  source?: Source['type'];
  /** The registry's folder, for a server whose code is in it. */
  root?: string;
  /** Shows the user a page to sign in at. Without it, only a stored sign-in is used. */
  signIn?(url: string): void | Promise<void>;
  /** Takes warnings, progress and the server's log, with secrets masked. */
  log?(line: string): void;
  /** Gives up on connecting. */
  signal?: AbortSignal;
}

/** A tool's whole answer. */
export interface ToolResult {
  content: { type: string; text?: string; [field: string]: unknown }[];
  structuredContent?: unknown;
}

type AnyTools = Record<string, { input: Record<string, unknown>; output: unknown }>;
type Tools<Map> = { [Id in keyof Map]: { input: unknown; output: unknown } };

export interface Connection<Map extends Tools<Map> = AnyTools> {
  /** Gives the structured result of a tool that has an output schema, and the whole answer of any other. */
  call<Id extends keyof Map & string>(
    id: Id,
    args: Map[Id]['input'],
    options?: { signal?: AbortSignal },
  ): Promise<unknown extends Map[Id]['output'] ? ToolResult : Map[Id]['output']>;
  /** Stops a local server, with all that it started. */
  close(): Promise<void>;
}

/** Starts or contacts a server of the catalog. Pass the `ToolMap` of its generated types to have `call` typed. */
export function connect<Map extends Tools<Map>>(
  catalog: Catalog,
  id: string,
  options?: ConnectOptions,
): Promise<Connection<Map>>;
export async function connect(catalog: Catalog, id: string, options: ConnectOptions = {}): Promise<unknown> {
  const { values = {}, env = process.env, source, root, signIn, log = () => {} } = options;
  const server = requireServer(catalog, id);
  const locator = root === undefined ? undefined : ['--root', root];
  const startup = new Startup(catalog, server, {
    set: mapValues(values, asList),
    env,
    source,
    root,
    locator,
    warn: log,
  });
  const connecting = new AbortController();
  const giveUp = (): void => connecting.abort(options.signal?.reason);
  options.signal?.throwIfAborted();
  options.signal?.addEventListener('abort', giveUp);
  const session = new Session(startup, { signal: connecting.signal, log, signIn });
  await session.open().finally(() => options.signal?.removeEventListener('abort', giveUp));

  const call = async (
    toolId: string,
    given: unknown = {},
    { signal }: { signal?: AbortSignal } = {},
  ): Promise<unknown> => {
    const tool = requireTool(catalog, toolId);
    if (tool.server !== server.id) throw new UsageError(`${toolId} is a tool of ${tool.server}, not of ${server.id}`);
    // What is checked is what would be sent, so without undefined and with dates as text.
    const args = checkArguments(tool, parseExact(stringifyExact(given)), log);
    const result = await sendCall(session, tool, args, signal).catch((error) =>
      Promise.reject(signal?.reason ?? error),
    );
    if (result.isError) throw new RosterError(`${toolId} failed: ${startup.mask(textOf(result))}`);
    checkResult(tool, result, log);
    return withBigInts(tool.output_schema ? result.structuredContent : result);
  };
  return { call, close: () => session.close() };
}
