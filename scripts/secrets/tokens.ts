import { type Span, textAt } from '../core/span.ts';
import { findInDecoded } from './decoding.ts';
import { looksRandom } from './names.ts';
import { isPlaceholder, isPlaceholderToken } from './placeholders.ts';

// Only formats with a vendor's prefix: guessing from entropy would flag every digest and commit.
// No pattern may scan far and then fail from many starts, or a long line would take quadratic time.
const TOKEN_KINDS: [kind: string, pattern: string][] = [
  ['a GitHub token', String.raw`gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{40,}`],
  ['a GitLab token', String.raw`glpat-[\w-]{20,}`],
  ['a Slack token', String.raw`xox[abeprs]-[\w-]{20,}|xapp-\d-[\w-]{20,}`],
  ['an AWS access key', 'A[KS]IA[A-Z0-9]{16}'],
  ['a Google API key', String.raw`AIza[\w-]{35}`],
  ['a Stripe key', '[sr]k_(?:live|test)_[A-Za-z0-9]{20,}'],
  ['an npm token', 'npm_[A-Za-z0-9]{36}'],
  ['a PyPI token', String.raw`pypi-AgE[\w-]{40,}`],
  ['a Hugging Face token', 'hf_[A-Za-z0-9]{30,}'],
  ['a Notion token', '(?:ntn|secret)_[A-Za-z0-9]{40,}'],
  ['a Sentry token', String.raw`sntry[su]_[\w+/=]{40,}`],
  ['a Linear key', 'lin_api_[A-Za-z0-9]{30,}'],
  ['a SendGrid key', String.raw`SG\.[\w-]{20,}\.[\w-]{30,}`],
  ['an API key', String.raw`(?:sk|tvly|pplx|xai)-(?:[a-z0-9]{2,8}-){0,2}(?=[\w-]{0,40}[A-Za-z0-9]{16})[\w-]{20,}`],
  ['a JSON web token', String.raw`eyJ(?<!-eyJ)[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}`],
  [
    'a private key',
    String.raw`BEGIN\s[A-Z\s]{0,80}PRIVATE\s+KEY-----(?:\\[nr]|\s)*[A-Za-z0-9+/]{20}(?:\\[nr]|[\sA-Za-z0-9+/=])*`,
  ],
];
const TOKEN = new RegExp(String.raw`\b(?:${TOKEN_KINDS.map(([, pattern]) => `(${pattern})`).join('|')})`, 'g');
// As for a URL parser, the password goes on to the last "@" before the host.
const URL_PASSWORD = /:\/\/([^\s/:@"']*):([^\s/@"']+(?:@[^\s/?#@"',;\\]*)*)@(\[::1\]|[\w.-]*)/g;
// A port and a line break, with an email address on the next line.
const PORT_AND_ESCAPE = /^\d+\\[nrt]/;
const LOCAL_HOST = /^(localhost|[\w.-]+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\]|host\.docker\.internal)\.?$/i;
const EXAMPLE_HOST = /^[\w-]+\.?$|(^|\.)example(\.(com|net|org))?\.?$/i;

export interface Token extends Span {
  /** Such as "a GitHub token". */
  kind: string;
  /** The password of an address such as postgres://app:app@localhost, which opens nothing to a stranger. */
  isLocal?: boolean;
}

/** The credentials in a text that can be told by their shape, even behind the escapes of a URL, JSON or YAML. */
export function findTokens(text: string): Token[] {
  return findInDecoded(text, findPlainTokens);
}

/** The tokens that do harm once they are published. */
export function findLeakedTokens(text: string): Token[] {
  return findTokens(text).filter(({ isLocal }) => !isLocal);
}

/** Every password in a URL, placeholders included. */
export function findUrlPasswords(text: string): Token[] {
  if (!text.includes('@')) return [];
  return [...text.matchAll(URL_PASSWORD)].flatMap(({ 1: user = '', 2: password = '', 3: host = '', index }) => {
    if (PORT_AND_ESCAPE.test(password)) return [];
    const isLocal = !looksRandom(password) && (LOCAL_HOST.test(host) || (password === user && EXAMPLE_HOST.test(host)));
    return [{ kind: 'a password in a URL', offset: index + `://${user}:`.length, length: password.length, isLocal }];
  });
}

function findPlainTokens(text: string): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    if (isPlaceholderToken(match[0])) continue;
    const kind = TOKEN_KINDS[match.slice(1).findIndex(Boolean)]?.[0] ?? 'a token';
    tokens.push({ kind, offset: match.index, length: match[0].length });
  }
  for (const found of findUrlPasswords(text)) {
    const password = textAt(text, found);
    if (!isPlaceholder(password) && password.search(TOKEN) < 0) tokens.push(found);
  }
  return tokens;
}
