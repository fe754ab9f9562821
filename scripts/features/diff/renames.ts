import { closestFinder } from '../../core/suggest.ts';

/**
 * Guesses which added item a removed one became: the only one that shares a trait with it, else one with a similar
 * name. Indexed, since an import can remove and add thousands at once.
 */
export function renameFinder<T>(
  added: readonly T[],
  nameOf: (item: T) => string,
  traitsOf: (item: T) => string[],
): (removed: T) => string | undefined {
  const byTrait = new Map<string, string | undefined>();
  for (const item of added) {
    for (const trait of new Set(traitsOf(item))) byTrait.set(trait, byTrait.has(trait) ? undefined : nameOf(item));
  }
  const findClosest = closestFinder(added.map(nameOf));
  return (removed) => {
    const sharing = traitsOf(removed).map((trait) => byTrait.get(trait));
    return sharing.find(Boolean) ?? findClosest(nameOf(removed));
  };
}
