import { groupBy } from '../core/groups.ts';
import { valueAt } from '../core/json.ts';
import { type Span, textAt } from '../core/span.ts';
import { doubtfulRuns } from '../secrets/doubtful.ts';
import { type Mask, maskSecrets, secretMask } from '../secrets/masking.ts';
import { findTokens } from '../secrets/tokens.ts';
import type { Document, Finding, Place } from './finding.ts';
import { spanOf } from './locate.ts';
import { secretValuesOf } from './secret-values.ts';

/** What no report about one file may show. */
export interface Redaction {
  /** To be starred out in a code frame. */
  spans: Span[];
  /** Masks the message or hint of a finding at this place. */
  maskAt(place: Place, text: string): string;
  /** Masks a key of the file. */
  maskKey: Mask;
}

const PLAIN_WORD = /^[a-z]+$/i;
// A hint may respell a value, as ${name} for $name, which leaves its longer runs whole.
const LONG_RUN = /[\p{L}\p{N}]{6,}/gu;

/** Each document's redaction: what its own text gives away, and the values that these findings mark as secret. */
export function redactionsFor(findings: readonly Finding[]): (document: Document) => Redaction {
  const places = findings.filter(({ secret }) => secret).map(({ place }) => place);
  const marked = groupBy(places, ({ document }) => document);
  const known = new Map<Document, Redaction>();
  return (document) => {
    const redaction = known.get(document) ?? redactionOf(document, marked.get(document) ?? []);
    known.set(document, redaction);
    return redaction;
  };
}

function redactionOf(document: Document, marked: readonly Place[]): Redaction {
  const secrets = secretValuesOf(document);
  const markedValues = marked.filter(({ span }) => !span).map(({ path }) => String(valueAt(document.value, path)));
  // A word that prose has after "token:" may be one of our own too, so it is masked only in findings about that prose.
  const distinctive = secrets.map(({ value }) => value).filter((value) => !PLAIN_WORD.test(value));
  const doubtful = document.isPersonal ? doubtfulRuns(document.text) : [];
  distinctive.push(...doubtful.map((span) => textAt(document.text, span)));
  const maskAnywhere = secretMask([...markedValues, ...distinctive]);
  const byScalar = groupBy(secrets, ({ scalarOffset }) => scalarOffset);
  return {
    spans: [...findTokens(document.text), ...secrets.map(({ span }) => span), ...marked.map(spanOf), ...doubtful],
    maskAt(place, text) {
      const here = byScalar.get(spanOf(place).offset) ?? byScalar.get(undefined) ?? [];
      const values = here.flatMap(({ value }) => [value, ...(value.match(LONG_RUN) ?? [])]);
      return values.length > 0 ? maskSecrets(maskAnywhere(text), values) : maskAnywhere(text);
    },
    maskKey: secretMask(distinctive),
  };
}
