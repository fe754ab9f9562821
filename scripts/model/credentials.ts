import { own } from '../core/json.ts';
import { textAt } from '../core/span.ts';
import { type CredentialSpan, findCredentials } from '../secrets/credentials.ts';
import { isCredential, isFlag, isSwitchOrScheme, withoutScheme } from '../secrets/names.ts';
import { isPlainlyPlaceholder } from '../secrets/placeholders.ts';
import type { SourceValue } from './launch/source-values.ts';
import type { Entry } from './registry.ts';
import { parseTemplate, renderTemplate } from './template.ts';

/** A value of a source, with the name that it is passed under: its variable, its header, or the flag before it. */
export interface NamedValue extends SourceValue {
  name?: string;
}

/** The values of a source that can hold a credential. */
export function namedValues(values: readonly SourceValue[]): NamedValue[] {
  const passed = values.filter(({ path }) => path[0] !== 'volumes' && path.at(-1) !== 'when');
  return passed.map(({ path, text, inputs }, index) => {
    const field = String(path[0]);
    if (field === 'env' || field === 'headers') return { path, text, inputs, name: String(path[1]) };
    const flag = passed[index - 1]?.text ?? '';
    const isFlagValue = field.endsWith('args') && isFlag(flag) && !text.startsWith('-');
    return { path, text, inputs, name: isFlagValue ? flag : undefined };
  });
}

/** The credentials in one literal part of a value. Placeholders are among them. */
export function credentialsIn(part: string, { path, inputs, name }: NamedValue): CredentialSpan[] {
  if (name === undefined || inputs.length > 0 || !isCredential(name, part)) return findCredentials(part);
  const { length } = path[0] === 'headers' ? withoutScheme(part) : part;
  const offset = part.length - length;
  return [{ offset, length, name: offset > 0 ? 'token' : name }];
}

/** Whether any of these spans of a text is more than a placeholder. */
export function anyIsReal(text: string, spans: readonly CredentialSpan[]): boolean {
  return spans.some((span) => !isPlainlyPlaceholder(textAt(text, span)));
}

/**
 * The inputs whose default is or holds a credential: by the input's name, by its own text, or by where one of `values`
 * puts it. An input that says whether it is secret is taken at its word.
 */
export function inputsWithCredentialDefault(inputs: Entry['inputs'], values: readonly NamedValue[]): string[] {
  const found: string[] = [];
  for (const name in inputs) {
    const { default: text, secret } = own(inputs, name) ?? {};
    if (text === undefined || secret !== undefined || isSwitchOrScheme(text)) continue;
    const isUsedAsCredential = (): boolean =>
      isCredential(name, text) || values.some((value) => value.inputs.includes(name) && becomesOne(value, name, text));
    if (anyIsReal(text, findCredentials(text)) || (isUsedAsCredential() && !isPlainlyPlaceholder(text)))
      found.push(name);
  }
  return found;
}

/** Whether an input's default is a credential once it is filled into a value. */
function becomesOne(value: NamedValue, input: string, fallback: string): boolean {
  const filled = renderTemplate(parseTemplate(value.text), (name) => (name === input ? fallback : `\${${name}}`));
  const others = value.inputs.filter((name) => name !== input);
  return credentialsIn(filled, { ...value, inputs: others }).some((span) => textAt(filled, span) === fallback);
}

/** The positions of a secret input's choices that give its value away. */
export function revealingChoices(input: NonNullable<Entry['inputs']>[string]): number[] {
  if (!input.secret) return [];
  return (input.choices ?? []).flatMap((choice, index) => (isSwitchOrScheme(choice) ? [] : [index]));
}
