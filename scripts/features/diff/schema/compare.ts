import { groupBy } from '../../../core/groups.ts';
import type { JsonObject } from '../../../core/json.ts';
import { listOf } from '../../../core/words.ts';
import { inlineSchemaGraph } from '../../../model/json-schema/graph.ts';
import { type ReportChange, without } from '../change.ts';
import { show } from '../quote.ts';
import { casesOf } from './cases.ts';
import { compareDeclarations } from './declarations.ts';
import { Undecided } from './evaluate.ts';
import { fingerprinter } from './fingerprint.ts';
import { type Gap, propertyStep } from './gap.ts';
import { ANY_VALUE, Inclusion } from './inclusion.ts';
import { reportNewText } from './new-text.ts';
import { readSchema } from './read.ts';
import { ANY_OBJECT, type Term } from './term.ts';

type Role = 'input' | 'output';
type Wording = Record<Gap['type'], (text: string) => string>;

// How to say that the new schema allows less, or more, than the old one.
const NARROWER: Record<Role, Wording> = {
  input: {
    values: (text) => (text === ANY_VALUE ? 'is no longer accepted' : `no longer accepts ${text}`),
    limit: (text) => `must now meet ${text}`,
    required: (text) => `now requires ${text}`,
  },
  output: {
    values: (text) => (text === ANY_VALUE ? 'is no longer returned' : `no longer holds ${text}`),
    limit: (text) => `now meets ${text}`,
    required: (text) => `now always has ${text}`,
  },
};
const WIDER: Record<Role, Wording> = {
  input: {
    values: (text) => (text === ANY_VALUE ? 'is now accepted' : `now accepts ${text}`),
    limit: (text) => `no longer has to meet ${text}`,
    required: (text) => `no longer requires ${text}`,
  },
  output: {
    values: (text) => (text === ANY_VALUE ? 'may now be returned, which was ruled out' : `may now hold ${text}`),
    limit: (text) => `no longer promises ${text}`,
    required: (text) => `may now lack ${text}`,
  },
};

/** Reports how a tool's schema changed. An input breaks callers when it accepts less, an output when it allows more. */
export function compareSchemas(
  role: Role,
  before: JsonObject | null,
  after: JsonObject | null,
  report: ReportChange,
): void {
  if (!before) {
    report(role === 'input' ? 'review' : 'additive', `now has an ${role} schema: ${show(after)}`);
  } else if (!after) {
    report(role === 'input' ? 'review' : 'breaking', `no longer has an ${role} schema`);
  } else {
    const messages: string[] = [];
    const recording: ReportChange = (kind, message, edit) => {
      messages.push(message);
      report(kind, message, edit);
    };
    const compared = new Set<unknown>();
    try {
      const [old, now] = [before, after].map((schema) => fingerprinter(inlineSchemaGraph(schema))(schema));
      if (old === now) return;
      compareTerms(role, readSchema(before), readSchema(after), compared, recording);
      if (messages.length === 0) report('cosmetic', `the ${role} schema was rewritten, and allows the same values`);
    } catch (error) {
      // A RangeError is a chain of references that is longer than the stack.
      if (!(error instanceof Undecided || error instanceof RangeError)) throw error;
      report('review', `the ${role} schema changed, and is too unusual or too complex to compare`);
    }
    const printed = messages.join('\n');
    const isQuoted = (text: string): boolean => compared.has(text) || printed.includes(show(text).slice(1, -1));
    reportNewText(role, before, after, isQuoted, report);
  }
}

/** `compared` gains the new descriptions and other notes that have been reported. */
function compareTerms(role: Role, before: Term, after: Term, compared: Set<unknown>, report: ReportChange): void {
  // A caller sends only the properties that it knows of, and only in an object. A server may return any.
  const isInput = role === 'input';
  const gapsOf = (given: Term, wanted: Term, declaredOnly: boolean): Gap[] =>
    new Inclusion({ declaredOnly }).gaps(isInput ? [ANY_OBJECT, given] : [given], wanted);
  // Everything can be proved of a schema that contradicts itself.
  if (casesOf([isInput ? before : after]).length === 0) {
    report('review', `the ${role} schema changed, and no value satisfies the ${isInput ? 'old' : 'new'} one`);
    return;
  }
  const losses = isInput ? gapsOf(before, after, true) : gapsOf(after, before, false);
  const [lossWording, gainWording] = isInput ? [NARROWER.input, WIDER.input] : [WIDER.output, NARROWER.output];

  const { added, removed } = compareDeclarations(role, before, after, compared, report);
  const lostPlaces = new Set(losses.filter(({ isCertain }) => isCertain).map(({ path }) => role + path));
  const dropped = new Set(removed);
  for (const path of removed) {
    if (lostPlaces.has(path)) report('breaking', `${path} was removed`);
    else report('review', `${path} is no longer declared`);
  }
  for (const { path, message, isCertain } of describeGaps(role, losses, lossWording)) {
    if (!isCertain) report('review', `cannot tell whether this affects callers: ${message}`);
    else if (!dropped.has(path)) report('breaking', message);
  }
  // A new property that is required, or the other half of a replaced type, is no gain to announce.
  const demanded = losses.flatMap(({ path, name }) => (name === undefined ? [] : role + path + propertyStep(name)));
  for (const path of without(added, [...lostPlaces, ...demanded])) report('additive', `${path} is new`);
  const mentioned = new Set([...lostPlaces, ...added, ...removed]);
  const gains = isInput ? gapsOf(after, before, true) : gapsOf(before, after, true);
  for (const { path, message, isCertain } of describeGaps(role, gains, gainWording)) {
    if (!mentioned.has(path) && (isCertain || losses.length === 0)) report('additive', message);
  }
}

/** One message for each place and reason, with the values of a place in one list. */
function describeGaps(
  role: Role,
  gaps: Gap[],
  wording: Wording,
): { path: string; message: string; isCertain: boolean }[] {
  const groups = groupBy(gaps, (gap) => `${gap.isCertain} ${gap.type} ${gap.path}`);
  return [...groups.values()].map((group) => {
    const { type, path, isCertain } = group[0] as Gap;
    const texts = listOf(
      group
        .map(({ text }) => text)
        .join('\n')
        .replace('integers\nfractions', 'numbers')
        .split('\n'),
    );
    return { path: role + path, message: `${role}${path} ${wording[type](texts)}`, isCertain };
  });
}
