import type { JsonObject } from '../../core/json.ts';
import { type Finding, finding } from '../../documents/finding.ts';
import type { ForeignServer } from '../../formats/adapter.ts';
import { liftCredentials } from '../../formats/credentials.ts';
import type { Entry, ServerRecord } from '../../model/registry.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import { isPlaceholder } from '../../secrets/placeholders.ts';

/** A server on its way into the registry. */
export interface Candidate {
  id: string;
  listing: ForeignServer;
  /** It holds no credential. */
  entry: Entry;
  /** Leads from a path in the entry, as it was translated, to the user's file. */
  at: ServerRecord['at'];
  /** Its tool schemas, by path from the registry root. */
  schemas: ReadonlyMap<string, JsonObject>;
  /** What to say if it is written. */
  notes: Finding[];
  /** Why it cannot be. */
  refusals: Finding[];
  /** The credentials that its file holds, for masking. */
  secrets: string[];
  /** The entry that it updates. */
  existing?: ServerRecord;
}

export function toCandidate(listing: ForeignServer, id: string): Candidate {
  const { server, findings, notes, refusals, schemas = new Map() } = listing.translate(id);
  const { at } = server;
  const { entry, credentials } = liftCredentials(id, server.value);
  const said = credentials.map(({ path, input }) => {
    const message =
      path[0] === 'inputs'
        ? `${path[2] === 'default' ? 'the default' : 'a choice'} of the secret ${input} is dropped`
        : `a credential becomes the secret input ${input}`;
    return finding(formatRules.inferred, at(...path), message, { secret: true });
  });
  if (!entry.sources && entry.status !== 'archived') {
    entry.status = 'stub';
    said.push(finding(formatRules.inferred, listing.place, 'there is no way to start it, so its status is stub'));
  }
  const secrets = credentials.map(({ value }) => value).filter((value) => !isPlaceholder(value));
  return { id, listing, entry, at, schemas, notes: [...findings, ...notes, ...said], refusals: [...refusals], secrets };
}
