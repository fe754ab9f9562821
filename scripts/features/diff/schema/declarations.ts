import { canonicalJson } from '../../../core/json.ts';
import { type ReportChange, without } from '../change.ts';
import { about } from '../fields.ts';
import { describeChange, describeEdit, show } from '../quote.ts';
import { Undecided } from './evaluate.ts';
import { propertyStep } from './gap.ts';
import { ANYTHING, NOTHING, type Term } from './term.ts';

const MAX_PLACES = 100_000;
const PROSE_FOR_PEOPLE = new Set(['title', 'examples', '$comment']);

/** The places in a value that only one of two schemas declares. */
interface Declarations {
  added: string[];
  removed: string[];
}

/**
 * Compares what two schemas say without restricting anything: which properties they declare, and their descriptions,
 * defaults and extensions. It goes by place in the value, so moving a part into a definition changes nothing.
 */
export function compareDeclarations(
  root: string,
  before: Term,
  after: Term,
  compared: Set<unknown>,
  report: ReportChange,
): Declarations {
  const found: Declarations = { added: [], removed: [] };
  const seen = new Set<string>();
  const pending = [{ path: root, old: [before], now: [after], isNew: false }];
  // The text of a new property comes with it, as that of a new tool does.
  const asAddition: ReportChange = (_, message) => report('additive', message);
  for (const { path, isNew, ...sides } of pending) {
    const [old, now] = [inPlace(sides.old), inPlace(sides.now)];
    const key = [old, now].map((terms) => terms.map(({ id }) => id).sort()).join('>');
    if (seen.has(key)) continue;
    if (seen.add(key).size > MAX_PLACES) throw new Undecided();
    compareNotes(old, now, compared, about(path, isNew ? asAddition : report));
    if (isNew) reportValues(now, about(path, asAddition));

    const [oldMembers, members] = [membersOf(old), membersOf(now)];
    for (const step of new Set([...oldMembers.keys(), ...members.keys()])) {
      const [oldMember, member] = [oldMembers.get(step), members.get(step)];
      if (member) {
        const isAdded = !oldMember && member.isProperty;
        if (isAdded) found.added.push(path + step);
        pending.push({ path: path + step, old: oldMember?.terms ?? [], now: member.terms, isNew: isNew || isAdded });
      } else if (oldMember?.isProperty) found.removed.push(path + step);
    }
  }
  return found;
}

/** These terms and all others that speak of the same value. */
function inPlace(start: readonly Term[]): Term[] {
  const terms = new Set(start);
  for (const { all, unions } of terms)
    for (const term of [...all, ...unions.flatMap(({ branches }) => branches)]) terms.add(term);
  return [...terms];
}

function membersOf(terms: readonly Term[]): Map<string, { terms: Term[]; isProperty: boolean }> {
  const members: ReturnType<typeof membersOf> = new Map();
  const add = (step: string, term: Term, isProperty = false): void => {
    if (!members.get(step)?.terms.push(term)) members.set(step, { terms: [term], isProperty });
  };
  for (const term of terms.filter((other) => other !== ANYTHING && other !== NOTHING)) {
    for (const [name, member] of term.properties) add(propertyStep(name), member, true);
    for (const [pattern, member] of term.patterns) add(`./${pattern}/`, member);
    for (const [index, member] of term.prefix.entries()) add(`[${index}]`, member);
    add('.*', term.additional);
    add('.(name)', term.names);
    add('.(not)', term.not ?? ANYTHING);
    add('[]', term.rest);
  }
  return members;
}

function reportValues(terms: readonly Term[], report: ReportChange): void {
  for (const { values, keywords } of terms) {
    if (values) report('additive', `its values are ${show(values)}`);
    if (keywords.pattern !== undefined) report('additive', `its pattern is ${show(keywords.pattern)}`);
  }
}

function compareNotes(old: readonly Term[], now: readonly Term[], compared: Set<unknown>, report: ReportChange): void {
  const branches = (terms: readonly Term[]): number =>
    terms.flatMap(({ unions }) => unions.flatMap((union) => union.branches)).length;
  for (const keyword of new Set([...old, ...now].flatMap(({ notes }) => Object.keys(notes)))) {
    const valuesIn = (terms: readonly Term[]): string[] =>
      terms.filter(({ notes }) => Object.hasOwn(notes, keyword)).map(({ notes }) => canonicalJson(notes[keyword]));
    const [lost, gained] = [without(valuesIn(old), valuesIn(now)), without(valuesIn(now), valuesIn(old))];
    // The text of a union's branch goes with the branch.
    if (gained.length === 0 && (lost.length === 0 || branches(now) < branches(old))) continue;
    const [was, is] = [lost, gained].map((texts) =>
      texts.length > 1 ? texts.map((text) => JSON.parse(text)) : JSON.parse(texts[0] ?? 'null'),
    );
    const message =
      was === null && is === null
        ? `${keyword} null was ${lost.length > 0 ? 'removed' : 'added'}`
        : describeChange(keyword, was, is);
    compared.add(is);
    report(PROSE_FOR_PEOPLE.has(keyword) ? 'cosmetic' : 'review', message, describeEdit(keyword, was, is));
  }
}
