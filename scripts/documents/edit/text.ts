import type { JsonObject } from '../../core/json.ts';

/** Replaces the text from `start` up to `end`. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** Reads one syntax, and changes a text in it as little as a new value allows. Neither sees a BOM. */
export interface Editor {
  /** Throws a `RosterError` that gives the place, but never quotes the text: a config may hold secrets. */
  parse(text: string, file: string): JsonObject;
  rewrite(text: string, before: JsonObject, after: JsonObject): string;
  /** The top-level keys that look as if `rewrite` had added them to the user's file. */
  addedKeys(text: string): string[];
}

export function insertion(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}

export function deletion(start: number, end: number): Edit {
  return { start, end, text: '' };
}

/** Insertions at one place keep their order, and deletions may overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  const pieces: string[] = [];
  let done = 0;
  for (const edit of [...edits].sort((a, b) => a.start - b.start)) {
    pieces.push(text.slice(done, Math.max(done, edit.start)), edit.text);
    done = Math.max(done, edit.end);
  }
  return pieces.join('') + text.slice(done);
}

/** That of the last line, which is the one that matters when appending to a file that mixes them. */
export function lineEndingOf(text: string): string {
  return text[text.lastIndexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
}

/** Where the run of these characters that ends at `offset` starts. */
export function skipBack(text: string, offset: number, characters: string): number {
  let start = offset;
  while (start > 0 && characters.includes(text.charAt(start - 1))) start--;
  return start;
}

/** Equality of parsed values, whatever their key order and prototypes. */
export function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return Object.is(a, b);
  if (a instanceof Date || b instanceof Date) return JSON.stringify(a) === JSON.stringify(b);
  const members = Object.entries(a);
  if (Array.isArray(a) !== Array.isArray(b) || members.length !== Object.keys(b).length) return false;
  return members.every(([key, value]) => Object.hasOwn(b, key) && isSame(value, (b as JsonObject)[key]));
}
