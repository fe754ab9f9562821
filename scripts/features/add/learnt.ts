import type { Lookups } from '../../runtime/indexes/lookups.ts';
import type { Release } from '../../runtime/indexes/release.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import type { Answers } from './scaffold.ts';

/** What a lookup works with. */
export interface Inquiry {
  given: Partial<Answers>;
  minAgeDays: number;
  lookups: Lookups;
  terminal: Terminal;
}

export interface Learnt {
  /** Its source, pinned. */
  answers: Partial<Answers>;
  /** The publisher's own words, still unchecked. */
  about: Release['about'];
}
