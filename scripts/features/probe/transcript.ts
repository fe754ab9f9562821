import { stripVTControlCharacters } from 'node:util';
import { maskSecrets } from '../../secrets/masking.ts';

const KEPT_CHARACTERS = 64 * 1024;
const SHOWN_CHARACTERS = 4000;
const SHOWN_LINES = 20;

/** The end of what a program printed, in bounded memory. */
export class Transcript {
  readonly #secrets: readonly string[];
  #text = '';

  constructor(secrets: readonly string[]) {
    this.#secrets = secrets;
  }

  get isEmpty(): boolean {
    return this.#text.trim() === '';
  }

  add(text: string): void {
    this.#text += text;
    if (this.#text.length > 2 * KEPT_CHARACTERS) this.#text = this.#text.slice(-KEPT_CHARACTERS);
  }

  /** The last lines under a heading, or nothing when there are none. */
  quote(heading: string): string | undefined {
    if (this.isEmpty) return undefined;
    // Masked before it is cut, since half a secret would not be recognised.
    const text = maskSecrets(stripVTControlCharacters(this.#text), this.#secrets);
    const lines = text.split(/[\r\n]+/).filter((line) => line.trim() !== '');
    const end = lines.slice(-SHOWN_LINES).join('\n').slice(-SHOWN_CHARACTERS);
    const isCut = end.length < lines.join('\n').length;
    return `${heading}${isCut ? ' (the end)' : ''}:\n${end.replace(/^/gm, '  ')}`;
  }
}
