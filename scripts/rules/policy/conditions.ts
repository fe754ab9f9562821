import { isObject, own, type Path } from '../../core/json.ts';
import { matchesAny } from '../../core/wildcard.ts';
import { listOf } from '../../core/words.ts';
import { isHostField } from './mistakes.ts';
import { Alternatives, ANY_HOST, Derived } from './subjects.ts';

export type Condition = boolean | string[];

/** One value of a field. An absent field, or an empty list, has one item whose value is undefined. */
export interface Item {
  value: unknown;
  path: Path;
}

export function itemsOf(value: unknown, steps: readonly string[], path: Path = []): Item[] {
  if (value instanceof Alternatives) return value.values.flatMap((one) => itemsOf(one, steps, path));
  if (value instanceof Derived) return [{ value: value.value, path: [...path.slice(0, -1), ...value.path] }];
  if (Array.isArray(value)) {
    if (value.length === 0) return [{ value: undefined, path }];
    return value.flatMap((item, index) => itemsOf(item, steps, [...path, index]));
  }
  const [step, ...rest] = steps;
  if (step !== undefined) return itemsOf(isObject(value) ? own(value, step) : undefined, rest, [...path, step]);
  // A switch among arguments stands for its words.
  if (isObject(value) && 'when' in value && 'args' in value) return itemsOf(value.args, [], [...path, 'args']);
  return [{ value: value ?? undefined, path }];
}

function hasValue(value: unknown): boolean {
  if (isObject(value)) return Object.keys(value).length > 0;
  return value !== undefined && value !== false && value !== '';
}

export function matches(field: string, condition: Condition, { value }: Item): boolean {
  if (typeof condition === 'boolean') return hasValue(value) === condition;
  if (value === ANY_HOST) return condition.includes('*');
  if (value === undefined || isObject(value)) return false;
  return matchesAny(isHostField(field) ? condition.map((host) => host.toLowerCase()) : condition, String(value));
}

/** "has host "a", which must be "b"", for an item that broke a `must` or met a `must_not`. */
export function describeBreach(field: string, condition: Condition, { value }: Item, isForbidden: boolean): string {
  if (typeof condition === 'boolean') return `must ${condition === isForbidden ? 'not ' : ''}have "${field}"`;
  const actual = value === ANY_HOST ? 'a host that the user chooses' : JSON.stringify(value);
  if (isForbidden) return `must not have ${value === ANY_HOST ? actual : `${field} ${actual}`}`;
  const wanted = condition.map((text) => `"${text}"`);
  return `must have ${field} ${listOf(wanted, 'or')}, but has ${actual ?? 'none'}`;
}
