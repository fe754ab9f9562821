import { findTokens } from './tokens.ts';

export const MASK = '********';

/** Hides token-shaped text, and the given secret values as they are or as a URL or JSON would encode them. */
export function maskSecrets(text: string, values: Iterable<string> = []): string {
  const forms = [...values].flatMap((value) => [
    value,
    JSON.stringify(value).slice(1, -1),
    encodeURIComponent(value.toWellFormed()),
  ]);
  const found = findTokens(text).map(({ offset, length }) => text.slice(offset, offset + length));
  // Longest first, or masking one secret could leave the tail of another that contains it.
  return [...new Set([...forms, ...found])]
    .filter((secret) => secret !== '')
    .sort((a, b) => b.length - a.length)
    .reduce((masked, secret) => masked.replaceAll(secret, MASK), text);
}
