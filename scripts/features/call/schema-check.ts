import type { ErrorObject, ValidateFunction } from 'ajv';
import { rounded } from '../../core/exact-json.ts';
import { fromPointer, type JsonObject } from '../../core/json.ts';
import { oneLine } from '../../core/printable.ts';
import { didYouMean } from '../../core/suggest.ts';
import { listOf } from '../../core/words.ts';
import { dialectOf } from '../../model/json-schema/dialect.ts';
import { ENGINES } from '../../model/json-schema/engines.ts';
import { unicodePattern } from '../../model/json-schema/pattern.ts';

const MOST_PROBLEMS = 5;
const validators = new WeakMap<JsonObject, ValidateFunction | undefined>();

/** A pattern that JavaScript cannot read is the server's to check. */
const regExp = Object.assign((pattern: string) => new RegExp(unicodePattern(pattern) ?? '', 'u'), { code: 'RegExp' });

function compile(schema: JsonObject): ValidateFunction | undefined {
  const Engine = ENGINES[dialectOf(schema) ?? 'draft-07'];
  // A format is only a hint, and servers differ in what they take for one.
  const lenient = { strict: false, validateSchema: false, validateFormats: false, logger: false } as const;
  const { $async: _async, ...plain } = schema;
  try {
    return new Engine({ ...lenient, allErrors: true, verbose: true, ownProperties: true, code: { regExp } }).compile(
      plain,
    );
  } catch {
    return undefined;
  }
}

/** What a schema has against a value, by property and without the values. Undefined for a schema that cannot be used. */
export function problemsWith(schema: JsonObject, value: unknown): string[] | undefined {
  if (!validators.has(schema)) validators.set(schema, compile(schema));
  const validate = validators.get(schema);
  if (!validate) return undefined;
  if (validate(rounded(value))) return [];
  return [...new Set(validate.errors?.map(describe))].slice(0, MOST_PROBLEMS).map(oneLine);
}

function describe({ instancePath, keyword, params, parentSchema, message }: ErrorObject): string {
  const named = (...more: string[]): string => {
    const path = [...fromPointer(instancePath), ...more];
    return path.length > 0 ? `"${path.join('.')}"` : 'the whole';
  };
  if (keyword === 'required') return `${named(params.missingProperty)} is missing`;
  if (keyword === 'enum') {
    const allowed: unknown[] = params.allowedValues;
    return `${named()} must be ${listOf(
      allowed.map((value) => JSON.stringify(value)),
      'or',
    )}`;
  }
  const unknown = params.additionalProperty ?? params.unevaluatedProperty;
  if (unknown === undefined) return `${named()} ${message}`;
  const guess = didYouMean(unknown, Object.keys(parentSchema?.properties ?? {}));
  return `${named(unknown)} is not a known property${guess ? ` (${guess})` : ''}`;
}
