import type { JsonObject } from '../../../core/json.ts';
import { Undecided } from './evaluate.ts';
import type { Gap } from './gap.ts';
import { Inclusion } from './inclusion.ts';
import { readSchema } from './read.ts';
import { ANY_OBJECT } from './term.ts';

/**
 * Why `wanted` surely refuses some object that `given` allows and declares the properties of. Empty when that cannot be
 * shown, as for a schema that is too complex to compare.
 */
export function certainGaps(given: JsonObject, wanted: JsonObject): Gap[] {
  try {
    const gaps = new Inclusion({ declaredOnly: true }).gaps([ANY_OBJECT, readSchema(given)], readSchema(wanted));
    return gaps.filter(({ isCertain }) => isCertain);
  } catch (error) {
    // A RangeError is a chain of references that is longer than the stack.
    if (error instanceof Undecided || error instanceof RangeError) return [];
    throw error;
  }
}
