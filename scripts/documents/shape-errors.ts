import type { ErrorObject } from 'ajv';
import { fromPointer, isObject, type Path, toPointer } from '../core/json.ts';
import { closest } from '../core/suggest.ts';
import { listOf } from '../core/words.ts';
import { mayBeCredentialName } from '../secrets/names.ts';
import { fileRules } from './file-rules.ts';
import { type Advice, type Document, type Finding, finding, keyOf, type Place } from './finding.ts';
import { sourceText } from './locate.ts';
import { adviseOnKey } from './misplaced-keys.ts';
import type { Outline } from './outline.ts';
import { knownSpelling } from './spellings.ts';
import { adviseOnShape } from './wrong-shapes.ts';

// These are a reviewer's decisions, so not even their spelling is fixed automatically.
const JUDGEMENTS = new Set<string | number>(['status', 'safety_level', 'auth']);
const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a mapping of keys to values',
  null: 'null',
};

/**
 * Rewords Ajv's errors as one finding per cause. The build compiles unions so that only the matching branch reports,
 * and a schema's `$comment` describes its pattern in words.
 */
export function explainErrors(
  document: Document,
  errors: readonly ErrorObject[],
  lenient: boolean,
  outline?: Outline,
): Finding[] {
  const findings = new Map<string, Finding>();
  const misspelt = new Set<string>();
  const ordered = [
    ...errors.filter((error) => error.keyword === 'additionalProperties'),
    ...errors.filter((error) => !['additionalProperties', 'if', 'propertyNames'].includes(error.keyword)),
  ];
  for (const error of ordered) {
    const path = fromPointer(error.instancePath);
    const place: Place = { document, path };
    const { additionalProperty, missingProperty } = error.params;
    const subject = toPointer([...path, additionalProperty ?? missingProperty ?? error.propertyName ?? '']);
    if (findings.has(subject) || misspelt.has(subject)) continue;
    if (additionalProperty === undefined) {
      const advice = error.keyword === 'type' ? adviseOnShape(outline, place) : undefined;
      findings.set(subject, { ...explain(error, place), ...advice });
      continue;
    }
    const known = Object.keys(error.parentSchema?.properties ?? {});
    // A key that is right somewhere near is more likely misplaced than misspelt.
    const isRespelt = knownSpelling(additionalProperty, known, 'key') !== undefined;
    const advice = outline && !isRespelt ? adviseOnKey(outline, place, additionalProperty) : undefined;
    const meant = advice ? undefined : keyMeant(additionalProperty, known);
    const found = { ...unknownKey(place, additionalProperty, meant, error, lenient), ...advice };
    const target = toPointer([...path, meant ?? additionalProperty]);
    // Two slips may mean one key, and renaming both would lose a value.
    findings.set(subject, misspelt.has(target) ? { ...found, fix: undefined } : found);
    misspelt.add(target);
  }
  return [...findings.values()];
}

export function keyMeant(key: string, known: string[]): string | undefined {
  return knownSpelling(key, known, 'key') ?? closest(key, known);
}

function below(place: Place, key: string): Place {
  return { document: place.document, path: [...place.path, key] };
}

function unknownKey(
  parent: Place,
  key: string,
  meant: string | undefined,
  error: ErrorObject,
  lenient: boolean,
): Finding {
  const place = keyOf(below(parent, key));
  const message = `"${key}" is not a known key here`;
  const known = Object.keys(error.parentSchema?.properties ?? {}).filter((name) => name !== '$schema');
  const taken = meant !== undefined && Object.hasOwn(error.data as object, meant);
  if (meant !== undefined && !taken) {
    return finding(fileRules.unknownKey, place, message, { hint: `did you mean "${meant}"?`, fix: { key: meant } });
  }
  const severity = lenient && closest(key, known) === undefined ? 'warning' : 'error';
  const ownKeys = error.parentSchema?.patternProperties ? '; keys of your own must start with "x-"' : '';
  const hint = taken ? `"${meant}" is already there; keep only that` : `the keys are ${listOf(known)}${ownKeys}`;
  return finding(fileRules.unknownKey, place, message, { severity, hint });
}

/** The field that a place is in: the last step of its path that is not an index. */
function fieldOf({ path }: Place): Path[number] | undefined {
  return path.findLast((step) => !/^\d+$/.test(String(step)));
}

function nameOf(place: Place): string {
  const { document, path } = place;
  const field = fieldOf(place);
  if (field === undefined) return path.length === 0 && !document.isItem ? 'the file' : 'this item';
  return field === path.at(-1) ? `"${field}"` : `an item of "${field}"`;
}

function explain(error: ErrorObject, parent: Place): Finding {
  const { keyword, params, parentSchema, data } = error;
  const place = error.propertyName === undefined ? parent : keyOf(below(parent, error.propertyName));
  const name = nameOf(parent);
  const invalid = (message: string): Finding => finding(fileRules.invalidValue, place, message);
  switch (keyword) {
    case 'required':
      return missingField(place, params.missingProperty, parentSchema?.properties?.[params.missingProperty]?.enum);
    case 'discriminator':
      return wrongKind(place, error);
    case 'type':
      return wrongType(place, name, [params.type].flat(), data);
    case 'enum':
      return notAllowed(place, data, params.allowedValues);
    case 'const':
      return invalid(`${name} must be ${JSON.stringify(params.allowedValue)}, not ${JSON.stringify(data)}`);
    case 'pattern':
    case 'format':
      if (String(data).trim() === '') return invalid(`${name} must not be blank`);
      return wrongForm(place, name, data, parentSchema?.$comment ?? `of the form ${error.schema}`);
    case 'minItems':
    case 'minLength':
    case 'minProperties':
      return invalid(params.limit === 1 ? `${name} must not be empty` : `${name} needs a length of ${params.limit}`);
    case 'maxLength':
      return invalid(`${name} is longer than ${params.limit} characters`);
    case 'minimum':
      return invalid(`${name} must be at least ${params.limit}`);
    case 'exclusiveMinimum':
      return invalid(`${name} must be more than ${params.limit}`);
    case 'maximum':
      return invalid(`${name} must be at most ${params.limit}`);
    default:
      return invalid(`${name} ${error.message}`);
  }
}

/** Whether a value is under a key such as client_secret, so that no message may repeat it. */
function isCredential({ path, key }: Place): boolean {
  return !key && mayBeCredentialName(String(path.at(-1))) && path.at(-1) !== 'secret';
}

function wrongForm(place: Place, name: string, value: unknown, form: string): Finding {
  const subject = isCredential(place) ? name : JSON.stringify(value);
  return finding(fileRules.invalidValue, place, `${subject} is not ${form}`);
}

function missingField(place: Place, field: string, choices?: string[]): Finding {
  const hint = choices ? `add "${field}" with one of: ${choices.join(', ')}` : `add "${field}"`;
  return finding(fileRules.missingField, place, `the required field "${field}" is missing`, { hint });
}

/** A member of a union whose `type` is absent, misspelt or unknown. */
function wrongKind(place: Place, { params, parentSchema, data }: ErrorObject): Finding {
  const { tag, tagValue } = params;
  const kinds: string[] = parentSchema?.kinds ?? [];
  if (tagValue !== undefined) return notAllowed(below(place, tag), tagValue, kinds);
  const key = Object.keys(data as object).find((name) => keyMeant(name, [tag]));
  if (key === undefined) return missingField(place, tag, kinds);
  return finding(fileRules.unknownKey, keyOf(below(place, key)), `"${key}" is not a known key here`, {
    hint: `did you mean "${tag}"?`,
    fix: { key: tag },
  });
}

function notAllowed(place: Place, value: unknown, allowed: string[]): Finding {
  const word = typeof value === 'string' ? value : '';
  const respelt = knownSpelling(word, allowed, 'value');
  const meant = respelt ?? closest(word, allowed);
  const field = fieldOf(place);
  const owner = field === undefined ? nameOf(place) : `"${field}"`;
  const subject = place.key ? 'key' : `value for ${owner}`;
  const choices = `use ${listOf(allowed, 'or')}`;
  // "type: sse" means a remote, but one with a transport that the new value alone would not say.
  const isSafe = respelt !== undefined && word !== 'sse' && !place.path.some((step) => JUDGEMENTS.has(step));
  return finding(fileRules.invalidValue, place, `${JSON.stringify(value)} is not an allowed ${subject}`, {
    hint: meant === undefined ? choices : `did you mean "${meant}"? Otherwise ${choices}`,
    fix: isSafe ? (place.key ? { key: respelt } : { value: respelt }) : undefined,
  });
}

function wrongType(place: Place, name: string, types: string[], value: unknown): Finding {
  const expected = listOf(
    types.map((type) => TYPE_NAMES[type] ?? type),
    'or',
  );
  const report = (message: string, more?: Advice): Finding => finding(fileRules.wrongType, place, message, more);
  if (value === null) return report(`${name} is empty, but must be ${expected}`);
  if (types.includes('string') && (typeof value === 'number' || typeof value === 'boolean')) {
    if (typeof value === 'number' && isCredential(place))
      return report(`${name} must be text, not a number`, { hint: 'put quotes around it', fix: { quote: true } });
    const typed = sourceText(place);
    const reading = typeof value === 'number' ? `the number ${value}` : 'a truth value';
    return report(`${name} must be text, but ${typed} is read as ${reading}`, {
      hint: `write "${typed}"`,
      fix: { quote: true },
    });
  }
  const actual = Array.isArray(value) ? 'array' : isObject(value) ? 'object' : typeof value;
  const message = `${name} must be ${expected}, not ${TYPE_NAMES[actual]}`;
  if (isObject(value) && types.includes('array') && place.document.syntax === 'yaml')
    return report(message, { hint: 'start each item with "- "' });
  if (typeof value !== 'string') return report(message);
  if (types.includes('boolean') && /^(yes|no|on|off)$/i.test(value))
    return report(message, { hint: `write ${/^(yes|on)$/i.test(value)}` });
  const literal = /^(true|false)$/.test(value)
    ? value === 'true'
    : /^\d{1,15}$/.test(value)
      ? Number(value)
      : undefined;
  const fits = literal !== undefined && types.some((type) => type.replace('integer', 'number') === typeof literal);
  if (fits) return report(message, { hint: 'remove the quotes', fix: { value: literal } });
  if (!types.includes('array')) return report(message);
  // Brackets alone would turn "-y ledger" into a single argument.
  return report(message, { hint: /\s/.test(value) ? 'write each item apart, as in ["a", "b"]' : 'put [ ] around it' });
}
