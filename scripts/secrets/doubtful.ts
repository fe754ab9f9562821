// For a person's own files, where whatever may be a credential is taken for one. A public record's ids would be too.
import type { Span } from '../core/span.ts';
import type { CredentialSpan } from './credentials.ts';
import { isFilePath, looksRandom, withoutScheme } from './names.ts';

const ADDRESS = /[a-z][a-z0-9+.-]{0,30}:\/\/[^\s"'<>]+/gi;
const WEBHOOK = /^[^/]*\/\/([^/]*hooks?[.-][^/]*\/|.*\/(web)?hooks?\/)/i;
// What is passed under such a name identifies something, and unlocks nothing.
const PLAIN_NAME =
  /(^|[-_.])(ids?|uuid|guid|tenant|subscription|version|revision|commit|sha\d*|digest|checksum|hash|model|region|host|bucket|database|db|project|org|workspace|path|file|dir|folder)$|[a-z]Id$/i;
const PLAIN_HEADER = /^(accept(-\w+)?|content-type|user-agent|origin|referer|cache-control)$/i;

/** Three or more words with hyphens, of which a long one may end in digits: `notes-by-jennifer0511`. */
function isSlug(text: string): boolean {
  const words = text.split('-');
  const isWord = (word: string): boolean => /^[a-z]+\d*$/.test(word) && (word.length < 8 || /[g-z]/.test(word));
  return words.length >= 3 && words.every(isWord);
}

/** Like `looksRandom`, but also shorter keys, and those of letters alone or of digits alone. */
function mayBeKey(text: string): boolean {
  if (isFilePath(text) || isSlug(text) || /\s|:\/\/|^(@|sha\d+:)/.test(text)) return false;
  if (/^[a-z]+\d{0,4}$/.test(text) && !/^[a-f\d]+$/.test(text)) return false;
  if (looksRandom(text.replace(/^\//, ''))) return true;
  // Words and versions seldom change between capitals, small letters and digits.
  return (text.match(/[A-Za-z\d]{10,}/g) ?? []).some((run) => {
    const changes = (run.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? []).length;
    return changes >= run.length * (/\d/.test(run) ? 0.3 : 0.4) || /^\d{16,}$/.test(run);
  });
}

/** What may be a credential in a value, by its own look and by its place. `name` is what it is passed under. */
export function findDoubtful(text: string, name: string | undefined, isHeader: boolean): CredentialSpan[] {
  const addresses = [...text.matchAll(ADDRESS)];
  if (addresses.length > 0) {
    return addresses.flatMap(({ 0: url, index }) =>
      inAddress(url).map((span) => ({ ...span, offset: index + span.offset })),
    );
  }
  if (name !== undefined && (PLAIN_NAME.test(name) || PLAIN_HEADER.test(name))) return [];
  const value = isHeader ? withoutScheme(text) : text;
  const offset = text.length - value.length;
  const isOpaqueHeader =
    isHeader && (offset > 0 || (/^\S{12,}$/.test(value) && /\d/.test(value) && /[a-z]/i.test(value)));
  if (isOpaqueHeader && value !== '') return [{ offset, length: value.length, name: name ?? 'key' }];
  return inWords(text, name ?? 'key');
}

/** Each word of a text, or the value where it is `name=value`, `name: value` or `--name value`. */
function inWords(text: string, name: string): CredentialSpan[] {
  if (isFilePath(text)) return [];
  const spans: CredentialSpan[] = [];
  for (const { 0: whole, 1: label, 2: word = '', index } of text.matchAll(
    /(?:([\w.-]{1,64})(?:=(?!=|$)|["']?:\s+|["']:)["']?)?([^\s"',;{}]+)/g,
  )) {
    const isPackageOrCommit = /^[\w@./-]+[@#]/.test(word) && !/[A-Z]/.test(word);
    if (!mayBeKey(word) || isPackageOrCommit || PLAIN_NAME.test(label ?? '')) continue;
    spans.push({ offset: index + whole.length - word.length, length: word.length, name: label ?? name });
  }
  return spans;
}

function inAddress(url: string): CredentialSpan[] {
  // A password may hold what ends an address's first part, when its owner did not encode it.
  const [, beforePassword, password] = /^((?!https?:)[^/]*\/\/[^/:@]*:)(?!\d+[/?])(.*[/?#].*)@[\w.-]+/i.exec(url) ?? [];
  if (beforePassword && password) return [{ offset: beforePassword.length, length: password.length, name: 'password' }];

  const [, origin = '', path = '', query = ''] = /^([^/]*\/\/[^/?#]*)([^?#]*)(.*)$/s.exec(url) ?? [];
  if (/^(git\+|file:)/i.test(origin)) return [];
  if (WEBHOOK.test(url) && /\d/.test(path.replace(/\/v\d+\b/g, ''))) {
    return [{ offset: origin.length + 1, length: url.length - origin.length - 1, name: 'webhook' }];
  }
  const spans: CredentialSpan[] = [];
  for (const { 0: step, index } of path.matchAll(/[^/]+/g)) {
    if (mayBeKey(step)) spans.push({ offset: origin.length + index, length: step.length, name: 'key' });
  }
  for (const { 0: whole, 1: name, 2: value = '', index } of query.matchAll(/(?:([^?#&=]+)=)?([^?#&]+)/g)) {
    if (!mayBeKey(value) || PLAIN_NAME.test(name ?? '')) continue;
    const offset = origin.length + path.length + index + whole.length - value.length;
    spans.push({ offset, length: value.length, name: name ?? 'key' });
  }
  return spans;
}

/** Every run in a text that may be a key, for masking. */
export function doubtfulRuns(text: string): Span[] {
  const runs = [...text.matchAll(/[\w-]{10,}/g)].filter(([run]) => mayBeKey(run));
  return runs.map(({ 0: run, index }) => ({ offset: index, length: run.length }));
}

/** People's handles, such as `jennifer0511`, are common in a server's name. */
export function nameMayHoldKey(name: string): boolean {
  return doubtfulRuns(name.replace(/\b[a-z]{5,}\d+\b/g, ' ')).length > 0;
}
