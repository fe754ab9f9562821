import { type Span, textAt, withoutOverlaps } from '../core/span.ts';
import { findInDecoded } from './decoding.ts';
import { hasCredentialWord, isCredential, looksRandom } from './names.ts';
import { isPlainlyPlaceholder } from './placeholders.ts';
import { findTokens, findUrlPasswords } from './tokens.ts';

export interface CredentialSpan extends Span {
  /** The name that it goes by in the text, or else "token" or "password". */
  name: string;
}

// name=value as in an option, a query or a connection string, and "name": "value" as in a header or JSON.
const ASSIGNMENT = {
  name: /(?<![\w.-])([\w.-]+)(?:=["']?|["']:\s*["']|:[ \t]+|(?<=Authorization|Key|Token):)(?:(?:Bearer|Basic|Token)\s+)?/gi,
  value: /^[^\s"'&;]*/,
};
// An option and its value inside one word, as in the script of `sh -c`.
const SPACED_OPTION = { name: /(?<!\S)(--?[\w-]+)\s+["']?(?!-)/g, value: /^[^\s"'&;|]*/ };
const URL_USER = /\bhttps?:\/\/([\w.~-]+)(?::[^\s/@]*)?@/g;
const BEARER = /\bBearer\s+(?!authentication|authorization)([\w.~+/=-]{8,})/g;
// Without one of these, only a token's shape can mark a credential.
const SEPARATOR = /[=:\s%\\]/;
/** Judging all of every value would take quadratic time on a=a=a=… */
const JUDGED_LENGTH = 200;

/** The credentials inside a text, told by their shape or by what comes before them. Placeholders are among them. */
export function findCredentials(text: string): CredentialSpan[] {
  const tokens = findTokens(text).map(({ offset, length, kind }) => ({
    offset,
    length,
    name: kind.includes('password') ? 'password' : 'token',
  }));
  return SEPARATOR.test(text) ? withoutOverlaps([...findInDecoded(text, findByContext), ...tokens]) : tokens;
}

function findByContext(text: string): CredentialSpan[] {
  const mayHaveName = hasCredentialWord(text) || text.includes(';');
  const found = mayHaveName ? [...findNamed(text, ASSIGNMENT), ...findNamed(text, SPACED_OPTION)] : [];
  for (const { 0: whole, 1: token = '', index } of matchesOf(text, BEARER)) {
    found.push({ offset: index + whole.length - token.length, length: token.length, name: 'token' });
  }
  if (!text.includes('@')) return found;
  for (const { 0: whole, 1: user = '', index } of text.matchAll(URL_USER)) {
    if (looksRandom(user)) found.push({ offset: index + whole.indexOf('//') + 2, length: user.length, name: 'token' });
  }
  for (const { offset, length } of findUrlPasswords(text)) {
    if (!isPlainlyPlaceholder(textAt(text, { offset, length }))) found.push({ offset, length, name: 'password' });
  }
  return found;
}

/** `matchAll` copies its pattern, which costs more than searching a text that has no match. */
function matchesOf(text: string, pattern: RegExp): Iterable<RegExpExecArray> {
  return text.search(pattern) < 0 ? [] : text.matchAll(pattern);
}

function findNamed(text: string, form: { name: RegExp; value: RegExp }): CredentialSpan[] {
  const valueIn = (rest: string): string => form.value.exec(rest)?.[0] ?? '';
  const found: CredentialSpan[] = [];
  let end = 0;
  for (const { 0: lead, 1: name = '', index } of matchesOf(text, form.name)) {
    const offset = index + lead.length;
    const start = valueIn(text.slice(offset, offset + JUDGED_LENGTH));
    if (offset < end || start === '') continue;
    // As a variable PWD is the working folder, but in a connection string it is the password.
    const isPwd = /^pwd$/i.test(name) && text[index - 1] === ';';
    if (!isPwd && !isCredential(name, start)) continue;
    end = offset + valueIn(text.slice(offset)).length;
    found.push({ offset, length: end - offset, name });
  }
  return found;
}
