import { RosterError } from '../core/errors.ts';
import { compact, own } from '../core/json.ts';
import { DEFAULT_STARTUP_TIMEOUT } from '../model/catalog.ts';
import { inputsUsedBy, usesFolder, valuesOf } from '../model/launch/source-values.ts';
import { isStartable } from '../model/selection.ts';
import type { CatalogServer, Source } from '../model/types.generated.ts';
import type { Loss, Written } from './adapter.ts';

/** The most characters in the title or description of a server.json. */
export const TEXT_LIMIT = 100;

/** What a catalog derives, and what each writer accounts for itself. */
const NEVER_LOST = new Set(['id', 'defined_in', 'locked_source', 'tokens', 'inputs', 'sources']);

/** Thrown by a writer for a source that its format has no words for. The message completes "because". */
export class Inexpressible extends RosterError {}

/** Says that a part of a server is not in what was written. */
export type Lose = (message: string) => void;

/** Reports each field that a server has and that is not among those `held`. */
export function loseOtherFields(server: CatalogServer, held: readonly string[], lose: Lose): void {
  for (const [field, value] of Object.entries(compact(server))) {
    if (NEVER_LOST.has(field)) continue;
    const isUnset = value === null || (field === 'startup_timeout' && value === DEFAULT_STARTUP_TIMEOUT);
    if (!isUnset && !held.includes(field)) lose(`there is no place for "${field}"`);
  }
}

/** Reports what no outside format holds of a source and its inputs. */
function loseOwnFields(server: CatalogServer, source: Source, lose: Lose): void {
  for (const key of Object.keys(source)) if (key.startsWith('x-')) lose(`there is no place for "${key}"`);
  if (source.private) lose('there is no place for "private"');
  const used = inputsUsedBy(source).map((name) => own(server.inputs, name));
  if (used.some((input) => input?.from_env)) lose('there is no place for "from_env"');
  if (used.some((input) => input?.probe_value !== undefined)) lose('there is no place for "probe_value"');
}

/** What `write` makes of each source that it can express, up to `limit` of them. The others are reported. */
export function writeSources<T>(
  server: CatalogServer,
  lose: Lose,
  write: (source: Source, lose: Lose) => T,
  { limit = Number.POSITIVE_INFINITY, takesFolders = false } = {},
): T[] {
  const written: T[] = [];
  const reasons = new Set<string>();
  for (const source of server.sources) {
    const losses: string[] = [];
    try {
      if (written.length >= limit) throw new Inexpressible('a server has only one source in this format');
      if (valuesOf(source).some(usesFolder) && !takesFolders)
        throw new Inexpressible("the format cannot refer to the user's project or home");
      written.push(write(source, (message) => losses.push(message)));
      losses.forEach(lose);
      loseOwnFields(server, source, lose);
    } catch (error) {
      if (!(error instanceof Inexpressible)) throw error;
      reasons.add(error.message);
      lose(`its ${source.type} source is left out, because ${error.message}`);
    }
  }
  if (written.length === 0 && reasons.size > 0) throw new Inexpressible([...reasons].join(', and '));
  return written;
}

/** Writes each server that can be started, for formats whose readers start whatever is listed. */
export function writeServers<T>(
  servers: readonly CatalogServer[],
  write: (server: CatalogServer, lose: Lose) => T,
): Written<[id: string, written: T][]> {
  const document: [string, T][] = [];
  const leftOut: Loss[] = [];
  const losses: Loss[] = [];
  for (const server of servers) {
    const { id } = server;
    const messages = new Set<string>();
    try {
      if (!isStartable(server)) throw new Inexpressible(`its status is ${server.status}`);
      if (server.sources.length === 0) throw new Inexpressible('it has no source');
      document.push([id, write(server, (message) => messages.add(message))]);
      for (const message of messages) losses.push({ id, message });
    } catch (error) {
      if (!(error instanceof Inexpressible)) throw error;
      leftOut.push({ id, message: error.message });
    }
  }
  return { document, leftOut, losses };
}

let segmenter: Intl.Segmenter | undefined;

/** One line, within that limit. */
export function shortened(text: string, field: string, lose: Lose): string {
  const line = text.replace(/\s+/g, ' ').trim();
  if (line.length <= TEXT_LIMIT || [...line].length <= TEXT_LIMIT) return line;
  lose(`its ${field} is cut to ${TEXT_LIMIT} characters`);
  // Whole graphemes, counted as UTF-16 so that the cut is short enough however a reader counts.
  segmenter ??= new Intl.Segmenter();
  const firstCut = segmenter.segment(line).containing(TEXT_LIMIT - 1);
  return `${line.slice(0, firstCut?.index).trimEnd()}…`;
}

/** Servers for which there can be no config, as reasons that follow "because". */
export function refusalsAsLosses(refused: ReadonlyMap<string, RosterError>): Loss[] {
  return [...refused].map(([id, { message, hint }]) => {
    const reason = message.startsWith(`${id} `) ? `it${message.slice(id.length)}` : message;
    return { id, message: hint ? `${reason} (${hint})` : reason };
  });
}
