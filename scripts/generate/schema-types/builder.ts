import { EMPTY_OBJECT } from './keywords.ts';
import { type Outline, outlineOf } from './outline.ts';
import { type Part, type Rules, UNREAD } from './parts.ts';
import type { Range, Solver } from './solver.ts';
import { type Compound, type Form, type Member, property, type Type, union } from './type.ts';

const LONGEST_TUPLE = 64;
/** Past this many properties in all, the objects of a union no longer rule out each other's. */
const MOST_EXCLUSIONS = 1000;
/** A longer list of literals is written once. */
const SHORT_LIST = 4;
/** About what a line of output takes besides its key and comment. */
const LINE = 20;

const ANY_OBJECT = 'Record<string, unknown>';
const ANY_LIST = 'unknown[]';
const EVERYTHING = [ANY_OBJECT, ANY_LIST, 'string', 'number', 'boolean', 'null'];

/**
 * Turns parts into types. An alternative's rules are merged into one object or list, since TypeScript's own
 * intersections cannot say "closed", and mishandle tuples and index signatures.
 */
export class TypeBuilder {
  readonly #solver: Solver;
  readonly #numbers = new Map<object, number>();
  readonly #known = new Map<string, Type>();
  readonly #unfinished: (() => void)[] = [];

  constructor(solver: Solver) {
    this.#solver = solver;
  }

  /** The type of the values that all the parts allow. Its objects and lists are empty until `finish`. */
  typeOf(parts: readonly Part[], hint: string): Type {
    const { rules, choices } = this.#solver.flatten(parts);
    return this.#once('value', [...rules, ...choices], () => {
      const alternatives = this.#solver.alternatives(parts).map((all) => ({ all, range: this.#solver.possible(all) }));
      const ofKind = (kind: 'object' | 'array'): Rules[][] =>
        alternatives.filter(({ range }) => !range.values && range.kinds.includes(kind)).map(({ all }) => all);
      const types = [
        ...this.#objects(ofKind('object'), hint),
        ...ofKind('array').map((all) => this.#list(all, hint)),
        ...alternatives.flatMap(({ all, range }) => this.#literals(all, range, hint)),
      ];
      return EVERYTHING.every((type) => types.includes(type)) ? 'unknown' : union(types, hint);
    });
  }

  /** Fills in objects and lists, outermost first, so that it is the deepest which go without if the budget runs out. */
  finish(): void {
    for (const fill of this.#unfinished) fill();
    this.#unfinished.length = 0;
  }

  #once(kind: string, sources: readonly object[], make: () => Type): Type {
    for (const source of sources) if (!this.#numbers.has(source)) this.#numbers.set(source, this.#numbers.size);
    const key = `${kind} ${sources.map((source) => this.#numbers.get(source)).sort()}`;
    const type = this.#known.get(key) ?? make();
    this.#known.set(key, type);
    return type;
  }

  #later(hint: string, loosest: string, fill: () => Form): Compound {
    const type: Compound = { form: { kind: 'union', types: [loosest] }, hint };
    this.#unfinished.push(() => {
      if (this.#solver.spend(1)) type.form = fill();
    });
    return type;
  }

  #literals(rules: readonly Rules[], { kinds, values }: Range, hint: string): Type[] {
    if (!values) {
      const left = (...texts: string[]): string[] =>
        texts.filter((text) => !rules.some(({ except }) => except?.has(text)));
      const booleans = left('true', 'false');
      const spelt = { string: ['string'], number: ['number'], boolean: booleans.length > 1 ? ['boolean'] : booleans };
      return kinds.flatMap((kind) => ({ ...spelt, null: left('null'), object: [], array: [] })[kind]);
    }
    const texts = values.map(([text]) => text);
    const written = (): Type[] => (this.#solver.spend(texts.join().length) ? texts : ['unknown']);
    return texts.length > SHORT_LIST ? [this.#once('literals', rules, () => union(written(), hint))] : written();
  }

  /**
   * TypeScript lets a literal mix the properties of a union's members, unless their types disagree. So each member says
   * of the others' properties what its schema says: that they cannot be there, or that they may be anything.
   */
  #objects(alternatives: readonly Rules[][], hint: string): Type[] {
    const outlines = alternatives.map((rules) => outlineOf(rules, this.#solver));
    const allNames = [...new Set(outlines.flatMap(({ names }) => [...names]))];
    const isSmall = allNames.length * outlines.length <= MOST_EXCLUSIONS;
    const optional = (names: readonly string[], type: string): Type => {
      if (!this.#solver.spend(names.join().length + names.length * LINE)) return ANY_OBJECT;
      return { form: { kind: 'object', members: names.map((name) => property(name, type, false)) }, hint };
    };
    let anyOfAll: Type | undefined;
    const seen = new Set<Type>();

    return outlines.flatMap((outline, index): Type[] => {
      const { names, others } = outline;
      const rules = alternatives[index] as Rules[];
      const type = this.#once('object', rules, () => this.#object(rules, outline, hint));
      if (seen.has(type)) return [];
      seen.add(type);
      if (names.size === allNames.length || typeof others !== 'string' || type === EMPTY_OBJECT) return [type];
      if (!isSmall && others === 'refused') return [type];
      if (!isSmall) anyOfAll ??= optional(allNames, 'unknown');
      const foreign = (): string[] => allNames.filter((name) => !names.has(name));
      const addition = anyOfAll ?? optional(foreign(), others === 'refused' ? 'never' : 'unknown');
      return [{ form: { kind: 'intersection', types: [type, addition] }, hint }];
    });
  }

  #object(rules: readonly Rules[], { names, required, others }: Outline, hint: string): Type {
    if (names.size === 0 && others === 'refused') return EMPTY_OBJECT;
    if (names.size === 0 && typeof others !== 'string' && !others.prefixes && this.#isFree(others.parts))
      return ANY_OBJECT;
    return this.#later(hint, ANY_OBJECT, () => {
      const members = new Map([...names].map((name) => [name, this.#property(name, rules, required.has(name))]));
      const signatures = typeof others === 'string' ? [] : this.#signatures(others, members, required, hint);
      const form: Form = { kind: 'object', members: [...members.values(), ...signatures] };
      if (others !== 'unmentioned' || required.size > 0) return form;
      // Alone, a type whose properties are all optional refuses an object that has only other ones.
      return { kind: 'intersection', types: [{ form, hint }, 'object'] };
    });
  }

  #property(name: string, rules: readonly Rules[], isRequired: boolean): Member {
    const parts = this.#solver.partsFor(name, rules);
    const description = parts.find((part) => part.description)?.description;
    const isAffordable = this.#solver.spend(LINE + name.length + (description?.length ?? 0));
    return isAffordable
      ? property(name, this.typeOf(parts, name), isRequired, description)
      : property(name, 'unknown', isRequired);
  }

  /** TypeScript holds named properties to an index signature too, so it has to allow their types. */
  #signatures(
    { parts, prefixes = [''] }: Exclude<Outline['others'], string>,
    members: ReadonlyMap<string, Member>,
    required: ReadonlySet<string>,
    hint: string,
  ): Member[] {
    const named = [...members].flatMap(([name, { type }]) => {
      if (!this.#solver.spend(prefixes.length)) return ['unknown'];
      if (!prefixes.some((prefix) => name.startsWith(prefix))) return [];
      return required.has(name) ? [type] : [type, 'undefined'];
    });
    const type = union([this.typeOf(parts, `${hint} value`), ...named], `${hint} value`);
    return [...new Set(prefixes)].map((prefix) => ({
      key: `[k: ${prefix ? `\`${prefix}\${string}\`` : 'string'}]`,
      type,
    }));
  }

  #list(rules: readonly Rules[], hint: string): Type {
    const width = rules.reduce((most, { leading }) => Math.max(most, leading?.length ?? 0), 0);
    const isLoose = rules.some((rule) => rule.hasContains || rule === UNREAD.rules);
    const stated = rules.flatMap((rule) => rule.rest ?? []);
    const unevaluated = stated.length > 0 || isLoose ? [] : this.#solver.unevaluated(rules, 'unevaluatedItems');
    const unread = isLoose ? [UNREAD] : [];
    const rest = [...stated, ...(unevaluated === 'unsure' ? [] : unevaluated), ...unread];
    if (width > LONGEST_TUPLE || (width === 0 && this.#isFree(rest))) return ANY_LIST;

    const fill = (): Form => {
      const itemOf = (parts: Part[]): Type => this.typeOf(parts, `${hint} item`);
      // A list that is not a tuple keeps no bounds, or no variable of an array type could be passed for it.
      if (width === 0) return { kind: 'list', required: [], optional: [], rest: itemOf(rest) };
      const fewest = rules.reduce((most, { minItems = 0 }) => Math.max(most, minItems), 0);
      const most = rules.reduce((least, { maxItems = least }) => Math.min(least, maxItems), Number.POSITIVE_INFINITY);
      const items = Array.from({ length: Math.min(width, most) }, (_, index) => {
        if (!this.#solver.spend(LINE + rules.length)) return 'unknown';
        return itemOf([...rules.flatMap((rule) => rule.leading?.[index] ?? rule.rest ?? []), ...unread]);
      });
      const tail = most > width ? itemOf(rest) : 'never';
      const [required, optional] = [items.slice(0, fewest), items.slice(fewest)];
      return { kind: 'list', required, optional, rest: tail === 'never' ? undefined : tail };
    };
    return this.#once('list', rules, () => this.#later(hint, ANY_LIST, fill));
  }

  #isFree(parts: readonly Part[]): boolean {
    const { rules, choices } = this.#solver.flatten(parts);
    return choices.length === 0 && rules.every((rule) => rule === UNREAD.rules);
  }
}
