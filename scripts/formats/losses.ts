import { RosterError } from '../core/errors.ts';
import { compact, own } from '../core/json.ts';
import { DEFAULT_STARTUP_TIMEOUT } from '../model/catalog.ts';
import { inputsUsedBy } from '../model/launch/source-values.ts';
import { isStartable } from '../model/selection.ts';
import type { CatalogServer, Source } from '../model/types.generated.ts';
import type { Loss, Written } from './adapter.ts';

/** Thrown by a writer for a source that its format has no words for. The message completes "because". */
export class Inexpressible extends RosterError {}

/** Says that a part of a server is not in what was written. */
export type Lose = (message: string) => void;

/** Reports each field that a server has and that is not among those `held`. */
export function loseOtherFields(server: CatalogServer, held: readonly string[], lose: Lose): void {
  const { id: _id, defined_in: _place, inputs: _inputs, sources: _sources, ...fields } = server;
  for (const [field, value] of Object.entries(compact(fields))) {
    const isUnset = value === null || (field === 'startup_timeout' && value === DEFAULT_STARTUP_TIMEOUT);
    if (!isUnset && !held.includes(field)) lose(`there is no place for "${field}"`);
  }
}

/** Reports what no outside format holds of a source and its inputs. */
function loseOwnFields(server: CatalogServer, source: Source, lose: Lose): void {
  for (const key of Object.keys(source)) if (key.startsWith('x-')) lose(`there is no place for "${key}"`);
  if (source.private) lose('there is no place for "private"');
  const hasProbeValue = inputsUsedBy(source).some((name) => own(server.inputs, name)?.probe_value !== undefined);
  if (hasProbeValue) lose('there is no place for "probe_value"');
}

/** What `write` makes of each source that it can express, up to `limit` of them. The others are reported. */
export function writeSources<T>(
  server: CatalogServer,
  lose: Lose,
  write: (source: Source, lose: Lose) => T,
  limit = Number.POSITIVE_INFINITY,
): T[] {
  const written: T[] = [];
  const reasons = new Set<string>();
  for (const source of server.sources) {
    const losses: string[] = [];
    try {
      if (written.length >= limit) throw new Inexpressible('a server has only one source in this format');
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
