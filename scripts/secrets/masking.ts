import { isObject } from '../core/json.ts';
import { encodeComponent, encodePath, keepEscapes } from '../core/percent-encoding.ts';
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

type Mask = (text: string) => string;

/** Hides token-shaped text, and the given secret values as they are or as a URL or JSON would encode them. */
export function maskSecrets(text: string, values: Iterable<string> = []): string {
  return secretMask(values, { tokens: true })(text);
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

function secretMask(values: Iterable<string>, { tokens }: { tokens: boolean }): Mask {
  const known = [...new Set([...values].flatMap(formsOf))].map((form) => ({ form, pattern: patternOf(form) }));
  return (text) => {
    const found = tokens ? findTokens(text).map(({ offset, length }) => text.slice(offset, offset + length)) : [];
    const secrets = [...known, ...[...new Set(found)].map((form) => ({ form, pattern: patternOf(form) }))];
    // Longest first, or masking one secret could leave the tail of another that contains it.
    secrets.sort((a, b) => b.form.length - a.form.length);
    return secrets.reduce((masked, { pattern }) => masked.replaceAll(pattern, MASK), text);
  };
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
  const isCommon = isCommonWord(secret);
  if (!isCommon && secret.length >= SHORTEST_UNMISTAKABLE) return secret;
  const literal = secret.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const toWordEnd = `${literal}(?!${WORD_CHARACTER})`;
  if (isCommon) return new RegExp(`(?<=${BEFORE_A_VALUE})${toWordEnd}|^${literal}$`, 'gmu');
  return new RegExp(`(?:(?<!${WORD_CHARACTER})|(?<=${ESCAPE}))${toWordEnd}`, 'gu');
}

function isCommonWord(text: string): boolean {
  return text.length === 1 || COMMON_WORDS.has(text);
}
