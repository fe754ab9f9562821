import type { Span } from '../core/span.ts';
import { CREDENTIAL_ENDING } from './names.ts';
import { isPlainlyPlaceholder } from './placeholders.ts';

// YAML lets a value start on the next line, unless what stands there is a key or an item.
const NEXT_LINE = String.raw`(?:[|>][-+]?)?\r?\n[ \t]+(?![\w"-]+:|- |\s)`;
const SEPARATOR = String.raw`["']?[ \t]*[:=][ \t]*(?:${NEXT_LINE})?["']?(?:Bearer |Basic )?(?!\$\{|\{|\[|Bearer |Basic )`;
const QUOTED = String.raw`(?<=")[^"\r\n]+|(?<=')[^'\r\n]+`;
const VALUE = String.raw`${SEPARATOR}(${QUOTED}|[^\s"',}\]][^"',}\]\r\n]*)`;
const CREDENTIAL = new RegExp(`(?:${CREDENTIAL_ENDING})${VALUE}`, 'gi');
const CREDENTIAL_OR_DEFAULT = new RegExp(`(?:${CREDENTIAL_ENDING}|default)${VALUE}`, 'gi');
// The word after an option, whether in the same text or as the next item of a list.
const OPTION_VALUE = new RegExp(
  String.raw`(?<![\w-])-[\w-]*?(?:${CREDENTIAL_ENDING})(?:["']?(?:,|\s+- |(?=\s+["']))\s*| +)["']?(?!\$\{)([^\s"',\]-][^\s"',\]]*)`,
  'gi',
);
const SECRET_INPUT = new RegExp(`secret|(?:${CREDENTIAL_ENDING})"?:`, 'i');
const SWITCH = /^(true|false|yes|no)\s*(#|$)/;

/** Whether JSON or YAML text may declare a secret input, so that a default in it may be a secret. */
export function mentionsSecret(text: string): boolean {
  return SECRET_INPUT.test(text);
}

/** The values of credential-like keys and options in JSON or YAML text, which need not parse. It errs towards more. */
export function guessSecrets(text: string, { defaults }: { defaults: boolean }): Span[] {
  const matches = [...text.matchAll(defaults ? CREDENTIAL_OR_DEFAULT : CREDENTIAL), ...text.matchAll(OPTION_VALUE)];
  return matches.flatMap(({ 0: whole, 1: value = '', index }) => {
    const isVariable = value.startsWith('$') && isPlainlyPlaceholder(value);
    if (isVariable || SWITCH.test(value)) return [];
    return [{ offset: index + whole.length - value.length, length: value.length }];
  });
}
