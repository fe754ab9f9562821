import { isObject, type JsonObject, type Path, valueAt } from '../../core/json.ts';

/** Where other clients keep what the format has under a key of its own. */
const ELSEWHERE: [key: string, path: Path][] = [
  ...['type', 'command', 'args', 'env', 'url', 'headers'].map((key): [string, Path] => [key, ['transport', key]]),
  ['headers', ['http_headers']],
  ['headers', ['requestOptions', 'headers']],
  ['command', ['cmd']],
  ['env', ['envs']],
  ['url', ['uri']],
];

export interface Normalised {
  server: unknown;
  /** From a path in `server` to the same thing in the entry as it was written. */
  asWritten(path: Path): Path;
  /** Variables that are null, which tells a client to unset them. */
  unset: Path[];
}

/** One entry with its keys where the schema has them, and without the nulls that clients take for nothing. */
export function normalise(written: unknown): Normalised {
  const server = structuredClone(written);
  const moved = new Map<unknown, Path>();
  const unset: Path[] = [];
  const asWritten = ([key, ...rest]: Path): Path => (key === undefined ? [] : [...(moved.get(key) ?? [key]), ...rest]);
  if (!isObject(server)) return { server, asWritten, unset };

  // A command of null is a mistake, and is reported as one.
  for (const key of Object.keys(server)) if (server[key] === null && key !== 'command') delete server[key];
  for (const [key, path] of ELSEWHERE) {
    const value = valueAt(server, path) ?? undefined;
    if (value === undefined || server[key] !== undefined) continue;
    delete (valueAt(server, path.slice(0, -1)) as JsonObject)[String(path.at(-1))];
    server[key] = value;
    moved.set(key, path);
  }
  if (isObject(server.transport) && Object.keys(server.transport).length === 0) delete server.transport;
  if (isObject(server.command) && server.command.env === null) delete server.command.env;
  for (const [name, value] of Object.entries(isObject(server.env) ? server.env : {})) {
    if (value !== null) continue;
    delete (server.env as JsonObject)[name];
    unset.push(asWritten(['env', name]));
  }
  return { server, asWritten, unset };
}
