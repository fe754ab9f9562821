import { isObject } from '../core/json.ts';
import { encodeComponent, encodePath, keepEscapes } from '../core/percent-encoding.ts';
import { textAt } from '../core/span.ts';
import { findTokens } from './tokens.ts';

export const MASK = '********';

/** A shorter value turns up inside other words by chance. */
const SHORTEST_UNMISTAKABLE = 8;

// Words that messages, schemas and the protocol are made of. Masking one in a sentence would garble the sentence, and
// let its reader guess the secret.
const COMMON_WORDS = new Set(
  `an and are as at be by for from has in is it no not of on or the this to with yes
  array boolean content data default description enum error false file format id image input integer items key list
  message name none null number object password path properties required result secret server source string text
  title token tool tools true type url user value version delete get post put read set test write`.split(/\s+/),
);

const WORD_CHARACTER = String.raw`[\p{L}\p{N}]`;
// These end in a letter or digit, but are no part of the next word: %20, \n in JSON, and a terminal's colour code.
const ESCAPE = String.raw`%[\dA-Fa-f]{2}|\\[nrt]|\x1b\[[\d;]{0,20}m`;
const BEFORE_A_VALUE = `[=:] ?["']?|Bearer |Basic `;

export type Mask = (text: string) => string;

/** Hides token-shaped text, and the given secret values as they are or as a URL or JSON would encode them. */
export function maskSecrets(text: string, values: Iterable<string> = []): string {
  return secretMask(values)(text);
}

/** A copy of a JSON value with the secrets hidden in its strings and its keys, and with `tokens` token-shaped text too. */
export function maskDeep<T>(value: T, values: Iterable<string>, options: { tokens: boolean }): T {
  const mask = secretMask(values, options);
  // A string such as the "text" of `type: "text"` is structure, which the receiver needs.
  const maskString: Mask = (text) => (isCommonWord(text) ? text : mask(text));
  const copy = (item: unknown): unknown => {
    if (typeof item === 'string') return maskString(item);
    if (Array.isArray(item)) return item.map(copy);
    if (!isObject(item)) return item;
    return Object.fromEntries(Object.entries(item).map(([key, member]) => [maskString(key), copy(member)]));
  };
  return copy(value) as T;
}

/** The secrets and each line of them, for output that is masked a line at a time. A short line gives nothing away. */
export function withTheirLines(secrets: readonly string[]): string[] {
  const lines = secrets.flatMap((secret) => secret.split(/\r?\n/));
  return [...secrets, ...lines.filter((line) => line.length >= SHORTEST_UNMISTAKABLE)];
}

/** Whether a secret can be masked wherever it occurs, with no risk that the text only looks like it. */
export function isUnmistakable(secret: string): boolean {
  return secret.trim().length >= SHORTEST_UNMISTAKABLE && !isCommonWord(secret.trim());
}

/** Whether a text shows a secret. Up to three characters inside a longer word are taken for chance. */
export function showsSecret(text: string, secret: string): boolean {
  const unmasked = text.replaceAll(MASK, ' ');
  return formsOf(secret).some((form) => (form.length > 3 ? unmasked.includes(form) : wordPattern(form).test(unmasked)));
}

/** Whether `masked` is `text` with some of its words masked, or none. */
export function isMaskedFormOf(masked: string, text: string): boolean {
  const [first = '', ...pieces] = masked.split(MASK);
  if (!text.startsWith(first)) return false;
  let done = first.length;
  for (const piece of pieces) {
    const start = piece === '' ? text.length : text.indexOf(piece, done + 1);
    if (start < 0 || /[\s"]/.test(text.slice(done, start))) return false;
    done = start + piece.length;
  }
  return done === text.length;
}

/** A function that masks these values, for many texts. With `tokens` it masks token-shaped text too. */
export function secretMask(values: Iterable<string>, { tokens } = { tokens: true }): Mask {
  const known = longestFirst([...values].flatMap(formsOf));
  return (text) => {
    const found = tokens ? findTokens(text) : [];
    // A local password is often a word such as "postgres", which the rest of its address has too.
    const repeatable = found.filter(({ isLocal }) => !isLocal).map((token) => textAt(text, token));
    const forms = repeatable.length > 0 ? longestFirst([...known, ...repeatable]) : known;
    let masked = text;
    for (const form of forms) {
      if (masked.includes(form)) masked = masked.replaceAll(patternOf(form), MASK);
    }
    return found.length > 0 ? maskTokens(masked) : masked;
  };
}

/** Or masking one secret could leave the tail of another that contains it. */
function longestFirst(secrets: readonly string[]): string[] {
  return [...new Set(secrets)].sort((a, b) => b.length - a.length);
}

function maskTokens(text: string): string {
  let masked = '';
  let done = 0;
  for (const { offset, length } of findTokens(text)) {
    masked += text.slice(done, offset) + MASK;
    done = offset + length;
  }
  return masked + text.slice(done);
}

function formsOf(value: string): string[] {
  // HTTP trims a header's value.
  const trimmed = value.trim();
  if (trimmed === '') return [];
  return [value, trimmed].flatMap((text) => [
    text,
    JSON.stringify(text).slice(1, -1),
    encodeComponent(text),
    keepEscapes(encodeComponent(text)),
    keepEscapes(encodePath(text)),
  ]);
}

/**
 * Where a secret is masked. A long one: everywhere. A short one: wherever it is not part of a longer word. A common
 * word: where it stands as a value, which is after "=", ":" or "Bearer", or on a line of its own.
 */
function patternOf(secret: string): string | RegExp {
  if (isUnmistakable(secret)) return secret;
  if (!isCommonWord(secret)) return wordPattern(secret);
  const literal = literally(secret);
  return new RegExp(`(?<=${BEFORE_A_VALUE})${literal}(?!${WORD_CHARACTER})|^${literal}$`, 'gmu');
}

function wordPattern(word: string): RegExp {
  return new RegExp(`(?:(?<!${WORD_CHARACTER})|(?<=${ESCAPE}))${literally(word)}(?!${WORD_CHARACTER})`, 'gu');
}

function literally(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

function isCommonWord(text: string): boolean {
  return text.length === 1 || COMMON_WORDS.has(text);
}
