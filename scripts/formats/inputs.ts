import { compact } from '../core/json.ts';
import { isInputName } from '../model/template.ts';
import type { Input } from '../model/types.generated.ts';
import { isCredential, isCredentialName } from '../secrets/names.ts';
import { isSample } from '../secrets/placeholders.ts';

function capitals(text: string): string {
  return text
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toUpperCase()
    .replace(/[^A-Z\d]+/g, '_')
    .replace(/^_|_$/g, '');
}

/** An input name of our own making. The id keeps it apart from the shell's variables and other vendors' tokens. */
export function derivedName(id: string, word: string): string {
  const [prefix, name] = [capitals(id), capitals(word) || 'VALUE'];
  return (name.startsWith(`${prefix}_`) ? name : `${prefix}_${name}`).replace(/^\d/, '_$&');
}

/** The name of the input for an environment variable: its own, if an input can have it. */
export function variableName(id: string, name: string): string {
  return isInputName(name) ? name : derivedName(id, name);
}

/** Whether an input is read as a secret when its file does not say. */
export function isTakenForSecret(name: string, fallback: string | undefined): boolean {
  return isCredentialName(name) || (fallback !== undefined && isCredential(name, fallback));
}

/** An input as a person would write it, and what had to be inferred to get there. */
export function settleInput(name: string, stated: Input): { input: Input; inferred: string[]; hidesDefault: boolean } {
  const inferred: string[] = [];
  const choices = stated.choices?.length ? stated.choices : undefined;
  let { default: fallback, example } = stated;
  const isSwitch = choices !== undefined || /^(true|false)$/i.test(fallback ?? '');
  const secret = stated.secret ?? (isTakenForSecret(name, fallback || undefined) && !isSwitch);
  // In `${X:-}` the empty text is meant. Elsewhere it stands for no default.
  if (fallback === '' && (secret || !stated.from_env)) fallback = undefined;
  if (secret && !stated.secret) inferred.push('an input is taken for a secret because of its name');
  if (fallback && isSample(fallback, { isSecret: secret })) {
    inferred.push('a default is a placeholder, so it is kept as an example');
    example ??= fallback;
    fallback = undefined;
  }
  // An input that its file marks as secret keeps its default, so that the rule against such defaults reports it.
  const hidesDefault = secret && !stated.secret && fallback !== undefined;
  if (hidesDefault) fallback = undefined;
  const input = compact({
    description: stated.description?.trim() || undefined,
    secret: secret || undefined,
    required: stated.required === false && (fallback === undefined || secret) ? false : undefined,
    default: fallback,
    choices,
    example: example === fallback ? undefined : example || undefined,
    multiple: stated.multiple || undefined,
    from_env: stated.from_env || undefined,
  });
  return { input, inferred, hidesDefault };
}
