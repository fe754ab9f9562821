import type { JsonObject } from '../../core/json.ts';
import { type Finding, finding } from '../../documents/finding.ts';
import type { ForeignServer } from '../../formats/adapter.ts';
import { liftCredentials } from '../../formats/credentials.ts';
import type { Entry, ServerRecord } from '../../model/registry.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import { nameMayHoldKey } from '../../secrets/doubtful.ts';
import { isPlaceholder } from '../../secrets/placeholders.ts';
import { fromPersonalFile, type Personal } from './personal.ts';
import { refusal } from './report.ts';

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
  /** It comes from someone's own file. */
  isPersonal: boolean;
  /** Every file that lists it has it switched off. */
  isOff?: boolean;
  /** The id that its file gives to `mcp-roster run`, in place of a command of its own. */
  launches?: string;
  /** The entry that it updates. */
  existing?: ServerRecord;
}

export function toCandidate(listing: ForeignServer, id: string): Candidate {
  const { server, findings, notes, refusals, schemas = new Map(), isOff } = listing.translate(id);
  const { at } = server;
  const { isPersonal = false } = listing.place.document;
  const own: Personal = isPersonal ? fromPersonalFile(server, listing) : { entry: server.value, notes: [] };
  const { entry, credentials } = liftCredentials(id, own.entry, isPersonal);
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
  const reasons = [...refusals];
  if (isPersonal && nameMayHoldKey(listing.label)) {
    reasons.push(
      refusal(listing.place, 'its name may hold a credential, and would become its id', 'rename it in its file'),
    );
  }
  const told = [...findings, ...notes, ...own.notes, ...said];
  return {
    id,
    listing,
    entry,
    at,
    schemas,
    notes: told,
    refusals: reasons,
    secrets,
    isPersonal,
    isOff,
    launches: own.launches,
  };
}
