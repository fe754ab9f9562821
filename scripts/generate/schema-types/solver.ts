import { type Choice, KINDS, type Kind, OVERLAPPING, type Part, type Rules, UNREAD } from './parts.ts';

/** How many alternatives choices may multiply out to, beyond one for each branch that is written. */
const SPARE_ALTERNATIVES = 32;

export interface Conjunction {
  rules: Rules[];
  choices: Choice[];
}

/** What rules leave possible: these literals if there is a list of them, else any value of these kinds. */
export interface Range {
  kinds: Kind[];
  values?: [literal: string, kind: Kind][];
}

/**
 * Multiplies a schema's choices out into alternatives, each a list of rules that all hold. That can grow exponentially,
 * so all work on one schema is paid for from a budget, and what it does not cover is left loose.
 */
export class Solver {
  #budget: number;

  constructor(budget: number) {
    this.#budget = budget;
  }

  /** Whether the budget covers this much more. A step, or a character of output, costs one. */
  spend(cost: number): boolean {
    this.#budget -= cost;
    return this.#budget > 0;
  }

  flatten(parts: readonly Part[]): Conjunction {
    const found: Conjunction = { rules: [], choices: [] };
    const seen = new Set(parts);
    for (const { rules, all = [], choices = [] } of seen) {
      if (!this.spend(1 + all.length + choices.length)) return { rules: [UNREAD.rules], choices: [] };
      if (rules) found.rules.push(rules);
      for (const choice of choices) found.choices.push(choice);
      for (const part of all) seen.add(part);
    }
    return found;
  }

  range(rules: readonly Rules[]): Range {
    const kinds = KINDS.filter((kind) => rules.every((rule) => rule.kinds?.includes(kind) ?? true));
    const listed = rules.find((rule) => rule.values)?.values;
    if (!listed || !this.spend(listed.size * rules.length)) return { kinds };
    const values = [...listed].filter(
      ([text, kind]) =>
        kinds.includes(kind) && rules.every((rule) => (rule.values?.has(text) ?? true) && !rule.except?.has(text)),
    );
    return { kinds: kinds.filter((kind) => values.some((value) => value[1] === kind)), values };
  }

  allowsNothing(parts: readonly Part[]): boolean {
    return this.range(this.flatten(parts).rules).kinds.length === 0;
  }

  /** What holds for the property of this name. */
  partsFor(name: string, rules: readonly Rules[]): Part[] {
    if (!this.spend(rules.length)) return [UNREAD];
    return rules.flatMap((rule) =>
      rule === UNREAD.rules ? UNREAD : (rule.properties?.get(name) ?? rule.others ?? []),
    );
  }

  /** The range, less objects if one would need a property that it cannot have. */
  possible(rules: readonly Rules[]): Range {
    const range = this.range(rules);
    const isBlocked = (name: string): boolean => this.allowsNothing(this.partsFor(name, rules));
    if (range.values || !rules.some((rule) => rule.required?.some(isBlocked))) return range;
    return { kinds: range.kinds.filter((kind) => kind !== 'object') };
  }

  /** Every value that the parts allow meets all the rules of one of these. */
  alternatives(parts: readonly Part[]): Rules[][] {
    const found: Rules[][] = [];
    const met = new Set<Choice>();
    let room = SPARE_ALTERNATIVES;
    const pending = [{ parts, made: new Set<Choice>() }];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { made } = next;
      const { rules, choices } = this.flatten(next.parts);
      if (this.possible(rules).kinds.length === 0) continue;
      const choice = choices.find((candidate) => !made.has(candidate));
      if (!choice) found.push(rules);
      if (found.length > room || !this.spend((choice?.branches.length ?? 1) * next.parts.length))
        return [[...this.flatten(parts).rules, UNREAD.rules]];
      if (!choice) continue;

      if (!met.has(choice)) room += choice.branches.length;
      met.add(choice);
      // Ajv also counts items as evaluated by a branch that did not match.
      const blursRest = rules.some(
        (rule) => rule.unevaluatedItems || (choice.mayOverlap && rule.unevaluatedProperties),
      );
      const taken = new Set([...made, choice]);
      for (const branch of choice.branches.toReversed())
        pending.push({ parts: [...next.parts, branch, ...(blursRest ? [OVERLAPPING] : [])], made: taken });
    }
    return found;
  }

  /** What holds for properties or items that no rule describes, as one of the `unevaluated` keywords says. */
  unevaluated(rules: readonly Rules[], keyword: 'unevaluatedProperties' | 'unevaluatedItems'): Part[] | 'unsure' {
    const parts = rules.flatMap((rule) => rule[keyword] ?? []);
    const isBlurred = rules.includes(OVERLAPPING.rules) || rules.includes(UNREAD.rules);
    // An inner one that allows something leaves nothing for an outer one to judge.
    const isShadowed = parts.length > 1 && parts.some((part) => !this.allowsNothing([part]));
    return parts.length > 0 && (isBlurred || isShadowed) ? 'unsure' : parts;
  }
}
