import { decodeEscapes } from './decoding.ts';
import { withoutScheme } from './names.ts';

const PLACEHOLDER_WORD = /(?<![a-z])(your|my|here|example|sample|dummy|fake|todo|insert|replace|enter)(?![a-z])/i;
const PLACEHOLDER_TEXT =
  /your[-_a-z]*(key|token|secret|pass)|example|placeholder|change_?me|redacted|x{4}|\*{3}|\.{3}/i;
const GENERIC_WORD = /^(api[-_]?)?(key|token|secret|pass|passwd|password|pwd|none|null)$/i;

/** Whether a credential only stands in for a real one: `your-key-here`, `<token>`, `${TOKEN}`, `xxxx`. */
export function isPlaceholder(value: string): boolean {
  return (
    /^\s*$|^[<[{$%]|\$\{|\{\{/.test(value) ||
    PLACEHOLDER_WORD.test(value) ||
    PLACEHOLDER_TEXT.test(value) ||
    GENERIC_WORD.test(value)
  );
}

// $NAME, $name, $apiKey, $1, $(command), $env:NAME, %NAME% and printf's %s.
const VARIABLE = /^\$([A-Z_][A-Z\d_]*|[a-z_]+([A-Z][a-z]+)*|\d)(?![A-Za-z\d])|^\$\(|^%\w+%|^%(\(\w+\))?s$/;
const CREDENTIAL_VARIABLE_NAME = /^[A-Z][A-Z\d_]*_(KEY|TOKEN|SECRET|PASSWORD)$/;

/** For a warning, where `isPlaceholder` would let off too much: `$ecr3t` starts like a variable, but is none. */
export function isPlainlyPlaceholder(value: string): boolean {
  const credential = withoutScheme(value);
  if (VARIABLE.test(credential) || CREDENTIAL_VARIABLE_NAME.test(credential)) return true;
  return isPlaceholder(withoutScheme(decodeEscapes(credential)).replace(/^[$%]+/, ''));
}

/** Whether text with a token's shape is a stand-in. Random text holds short words by chance, so fewer of them count. */
export function isPlaceholderToken(token: string): boolean {
  return /x{8}|0{12}|your[-_a-z]*(key|token)|example|placeholder|redacted|[-_]here$/i.test(token);
}

const SAMPLE_TEXT = /^<[^<>]+>$|^\$\{[^{}]*\}$|^your[-_ ]/i;
const SAMPLE_PATHS = [
  /(?<![a-z])(path[\\/_ -]to|absolute[\\/_ -]path)(?![a-z])/i,
  /^<[^<>]+>[\\/]/,
  /(^|[\\/])(your(?!s\b)[\w -]*|(Users|home)[\\/](username|user|you|me|local-test))([\\/]|$)/i,
];

/**
 * Whether a value only shows what a real one looks like: `<team>`, `your-team`, `/path/to/notes`. A word such as
 * "example" counts only in a secret, since example.db is a fine setting.
 */
export function isSample(value: string, { isSecret = false } = {}): boolean {
  if (SAMPLE_TEXT.test(value) || SAMPLE_PATHS.some((pattern) => pattern.test(value))) return true;
  return isSecret && isPlaceholder(value);
}

const RELEASE_MARKER =
  /\{\{[^{}]*\}\}|\$\{[^{}]*\}|<<[^<>]*>>|^__\w+__$|^\W*(PLACEHOLDER|REPLACE|TODO|TBD)(_|\b).*|^0{64}$/;

/** The part of a name, version or digest that a release job was meant to fill in, such as `{{version}}`. */
export function findReleaseMarker(text: string): string | undefined {
  return RELEASE_MARKER.exec(text)?.[0];
}
