/** How a credential's name can end, as the source of a case-insensitive regular expression. */
export const CREDENTIAL_ENDING =
  'token|key|secret|password|passwd|passphrase|authorization|cookie|(?:\\b|[-_])(?:pat|pass)|[-_]pwd';

const ENDS_LIKE_CREDENTIAL = new RegExp(`(?:${CREDENTIAL_ENDING})$`, 'i');
// Keys that identify something and unlock nothing. Some vendors call a credential a primary, public or routing key.
const IDENTIFYING_KEY =
  /(^|[-_.])(sort|partition|foreign|cache|idempotency|project|issue|space|team|board|object|row|hot)[-_.]?key$/i;
const UNLOCKING_KEY = /(api|secret|access|private|auth|license)[-_.]?key$/i;
const CREDENTIAL_WORD = 'token|key|secret|password|auth|credential';
const MENTIONS_CREDENTIAL = new RegExp(`(${CREDENTIAL_WORD})s?([-_\\d]|$)`, 'i');
const HAS_CREDENTIAL_WORD = new RegExp(`${CREDENTIAL_ENDING}|${CREDENTIAL_WORD}`, 'i');
// npm and uv take credentials among their settings, such as npm_config__auth and NPM_CONFIG_OTP.
const LAUNCHER_CREDENTIAL = /_auth|token|password|[_:]otp$/i;

const SWITCH_OR_SCHEME = /^(true|false|yes|no|on|off|none|[01]|Bearer|Basic|Token)$/i;
// A leading slash is not enough, since base64 can start with one.
const FILE_PATH = /^(~|\.{1,2}|[A-Z]:|\/(home|Users|root|etc|var|run|opt|usr|srv|mnt|tmp))[\\/]|^\/\S+\.[a-z]\w{1,3}$/;
const KEY_FILE = /^[\w./-]+\.(pem|key|p12|pfx|json)$/;
// Such as OPS, OPS-12 or the name of a field.
const SHORT_IDENTIFIER = /^[a-z]{1,5}(-\d{1,6})?$/i;

/** Whether a credential's name could be anywhere in a text. Most texts fail this, and are spared all other patterns. */
export function hasCredentialWord(text: string): boolean {
  return HAS_CREDENTIAL_WORD.test(text);
}

/** Whether a name alone says that its value is a credential: API_KEY and DB_PASS do, SORT_KEY and MAX_TOKENS do not. */
export function isCredentialName(name: string): boolean {
  if (!ENDS_LIKE_CREDENTIAL.test(name) || /^--?no-/.test(name)) return false;
  const words = name.replace(/([a-z\d])([A-Z])/g, '$1_$2');
  return !IDENTIFYING_KEY.test(words);
}

/** Whether this value is a credential under this name. Where the name leaves doubt, the value decides. */
export function isCredential(name: string, value: string): boolean {
  if (!hasCredentialWord(name) || isSwitchOrScheme(value) || isFilePath(value)) return false;
  if (/key$/i.test(name) && !UNLOCKING_KEY.test(name) && SHORT_IDENTIFIER.test(value)) return false;
  if (isCredentialName(name)) return true;
  return MENTIONS_CREDENTIAL.test(name) && !/id$/i.test(name) && looksRandom(value);
}

export function isFilePath(value: string): boolean {
  return FILE_PATH.test(value) || KEY_FILE.test(value);
}

/** Wider than `isCredentialName`, for hiding or withholding a value, where a wrong guess costs little. */
export function mayBeCredentialName(name: string): boolean {
  return ENDS_LIKE_CREDENTIAL.test(name) || LAUNCHER_CREDENTIAL.test(name);
}

/** Whether a value is a word such as `true` or `Bearer`, which is no credential under any name. */
export function isSwitchOrScheme(value: string): boolean {
  return SWITCH_OR_SCHEME.test(value);
}

/** The credential in the value of an Authorization header. */
export function withoutScheme(value: string): string {
  return value.replace(/^(Bearer|Basic|Token)\s+/i, '');
}

/** Whether an argument is an option with no value of its own, so that it names the next argument. */
export function isFlag(argument: string): boolean {
  return /^--?[\w-]+$/.test(argument);
}

/** A long unbroken mix of letters and digits, or a UUID: not a word, a number or a path. */
export function looksRandom(value: string): boolean {
  if (/^[/.~]|[\s\\]|:\/\//.test(value)) return false;
  const runs = value.match(/[a-z\d]{16,}|[a-f\d]{8}(-[a-f\d]{4}){3}-[a-f\d]{12}/gi) ?? [];
  return runs.some((run) => /\d/.test(run) && /[a-z]/i.test(run));
}
