import { type Path, toPointer, valueAt } from '../core/json.ts';
import type { Place } from '../documents/finding.ts';

/** Remembers where each part of a translated entry came from, so that findings cite the user's own lines. */
export class Origins {
  readonly #places = new Map<string, Place>();
  /** Most entries have no finding, so these are worked out only when a place is first asked for. */
  #pending: (() => [Path, Place][])[] = [];
  readonly #whole: Place;

  constructor(whole: Place) {
    this.#whole = whole;
  }

  /** The value at `path` in the entry was read from `place`. */
  note(path: Path, place: Place): void {
    this.noteLater(() => [[path, place]]);
  }

  noteLater(trace: () => [Path, Place][]): void {
    this.#pending.push(trace);
  }

  /** The nearest noted place, and further down from it where the file has the same keys as the entry. */
  readonly at = (...path: Path): Place => {
    for (const [noted, place] of this.#pending.flatMap((trace) => trace())) this.#places.set(toPointer(noted), place);
    this.#pending = [];
    for (let depth = path.length; ; depth--) {
      const place = depth === 0 ? this.#whole : this.#places.get(toPointer(path.slice(0, depth)));
      if (!place) continue;
      const deeper = [...place.path, ...path.slice(depth)];
      return valueAt(place.document.value, deeper) === undefined ? place : { ...place, path: deeper };
    }
  };
}
