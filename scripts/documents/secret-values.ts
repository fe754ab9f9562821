import { isObject, type JsonObject, type Path } from '../core/json.ts';
import { type Span, textAt } from '../core/span.ts';
import { findCredentials } from '../secrets/credentials.ts';
import { isCredential, isCredentialName, isFlag } from '../secrets/names.ts';
import { isPlainlyPlaceholder } from '../secrets/placeholders.ts';
import { guessSecrets, mentionsSecret } from '../secrets/source-text.ts';
import type { Document, Place } from './finding.ts';
import { spanOf } from './locate.ts';

/** What may be a credential in a file, whether or not a rule reports it. */
export interface SecretValue {
  value: string;
  /** Its text, or the whole of its scalar where escapes or folding have changed it. */
  span: Span;
  /** Where its scalar starts. Absent in a file that did not parse. */
  scalarOffset?: number;
}

/** The fields that hold the value of an input, in an entry and in other projects' formats. */
const VALUE_FIELDS = ['default', 'choices', 'value'];
// These stand under names such as "literal-secret" in the settings.
const SEVERITY = /^(warn|warning|err|error|info|ignore)$/i;

/** It reads the file as parsed, so it sees the parts too that a mistake has kept from the rules. */
export function secretValuesOf(document: Document): SecretValue[] {
  const { text } = document;
  if (document.value === undefined) {
    const spans = [...findCredentials(text), ...guessSecrets(text, { defaults: mentionsSecret(text) })];
    return spans
      .map((span) => ({ value: textAt(text, span), span }))
      .filter(({ value }) => !isPlainlyPlaceholder(value));
  }

  const found: SecretValue[] = [];
  const add = (place: Place, value: string): void => {
    if (isPlainlyPlaceholder(value)) return;
    const scalar = spanOf(place);
    const written = textAt(text, scalar);
    const start = written.indexOf(value);
    const isOnlyPlace = start >= 0 && start === written.lastIndexOf(value);
    const span = isOnlyPlace ? { offset: scalar.offset + start, length: value.length } : scalar;
    found.push({ value, span, scalarOffset: scalar.offset });
  };
  const addInner = (place: Place, scalar: string): void => {
    for (const span of findCredentials(scalar)) add(place, textAt(scalar, span));
  };

  /** `name` is what the value is passed under, if anything. */
  const visit = (value: unknown, path: Path, name: string | undefined): void => {
    if (Array.isArray(value)) {
      const isChoices = path.at(-1) === 'choices';
      for (const [index, item] of value.entries()) {
        visit(item, [...path, index], isChoices ? name : flagOf(item, value[index - 1]));
      }
    } else if (isObject(value)) {
      const inputName = secretInputName(value, name);
      for (const [key, member] of Object.entries(value)) {
        addInner({ document, path: [...path, key], key: true }, key);
        visit(member, [...path, key], inputName !== undefined && VALUE_FIELDS.includes(key) ? inputName : key);
      }
    } else if (typeof value === 'string' || typeof value === 'number') {
      const place = { document, path };
      const scalar = String(value);
      addInner(place, scalar);
      if (name === undefined || !isCredential(name, scalar) || SEVERITY.test(scalar)) return;
      add(place, scalar);
      // A message may quote 0123 as it was typed, and as the 123 that it was read as.
      if (typeof value === 'number') add(place, textAt(text, spanOf(place)));
    }
  };
  visit(document.value, [], undefined);
  return found;
}

function flagOf(item: unknown, previous: unknown): string | undefined {
  return typeof previous === 'string' && isFlag(previous) && !String(item).startsWith('-') ? previous : undefined;
}

/** A credential's name for an object that describes a secret input, by its mark, its key or its "name". */
function secretInputName(object: JsonObject, key: string | undefined): string | undefined {
  const mark = object.secret ?? object.isSecret ?? object.is_secret;
  if (mark !== undefined) return mark ? 'secret' : undefined;
  return [key, object.name].filter((name) => typeof name === 'string').find(isCredentialName);
}
