import type { ErrorObject, ValidateFunction } from 'ajv';
import validators from '#validators';
import { fromPointer, isObject, type Path, toPointer, valueAt } from '../core/json.ts';
import { type Document, type Finding, isBlocking, type Place } from './finding.ts';
import { explainErrors, keyMeant } from './shape-errors.ts';

/** A document's value, less every part that broke its schema, so later checks can trust its types. */
export interface Checked<T> {
  value: T;
  /** The place in the file of a path in `value`. */
  at(...path: Path): Place;
  /** Whether something at or below this path was left out for an error. Rules then keep quiet about its absence. */
  lost(...path: Path): boolean;
}

export interface ShapeOptions {
  /** For other projects' formats: an unknown key is only a warning, unless it is a near miss. */
  lenient?: boolean;
  /** Objects down to this depth stay in the value even without a required field. Type them as Partial. */
  partialDepth?: number;
}

const loaded = new Map<string, ValidateFunction>();

/** The precompiled validator for schemas/format/<name>.schema.json. */
export function validator(name: string): ValidateFunction {
  const validate = loaded.get(name) ?? validators.load(name);
  loaded.set(name, validate);
  return validate;
}

const verdicts = new Map<string, (value: unknown) => boolean>();

function fitsFormat(name: string, value: unknown): boolean {
  const fits = verdicts.get(name) ?? validators.fits(name);
  verdicts.set(name, fits);
  return fits(value);
}

/** Checks a parsed document against a format schema. `checked` is absent when nothing of it is usable. */
export function checkShape<T>(
  document: Document,
  schemaName: string,
  options: ShapeOptions = {},
): { checked?: Checked<T>; findings: Finding[] } {
  if (document.value === undefined) return { findings: [] };
  if (fitsFormat(schemaName, document.value)) return { checked: wholeOf(document), findings: [] };
  const validate = validator(schemaName);
  validate(document.value);
  const findings = explainErrors(
    document,
    validate.errors ?? [],
    options.lenient ?? false,
    validators.outline(schemaName),
  );
  const harmless = new Set(findings.filter((found) => !isBlocking(found)).map((found) => toPointer(found.place.path)));
  return { checked: salvage(document, validate, options.partialDepth ?? 0, harmless), findings };
}

const nothingLost = (): boolean => false;

/** A document that is known to fit its schema. */
export function wholeOf<T>(document: Document): Checked<T> {
  return { value: document.value as T, at: (...path) => ({ document, path }), lost: nothingLost };
}

/** Removes offending parts until the rest fits, so that one mistake does not hide the others in its file. */
function salvage<T>(
  document: Document,
  validate: ValidateFunction,
  partialDepth: number,
  harmless: ReadonlySet<string>,
): Checked<T> | undefined {
  const removed = new Set<string>();
  const damaged = new Set<string>();
  const fileIndexes = new WeakMap<object, number[]>();
  let value = document.value;

  const inFile = (path: Path): Path =>
    path.map((step, depth) => {
      const parent = valueAt(value, path.slice(0, depth));
      return (Array.isArray(parent) ? fileIndexes.get(parent)?.[Number(step)] : undefined) ?? step;
    });
  const without = (part: unknown, pointer: string): unknown => {
    if (!Array.isArray(part) && !isObject(part)) return part;
    const kept = Object.entries(part)
      .map(([key, child]) => ({ key, child, pointer: pointer + toPointer([key]) }))
      .filter((member) => !removed.has(member.pointer))
      .map((member) => [member.key, without(member.child, member.pointer)] as const);
    if (!Array.isArray(part)) return Object.fromEntries(kept);
    const items = kept.map(([, item]) => item);
    fileIndexes.set(
      items,
      kept.map(([key]) => Number(key)),
    );
    return items;
  };

  do {
    const before = removed.size;
    for (const error of validate.errors ?? []) {
      const offender = offendingPath(error, partialDepth);
      if (!offender) continue;
      if (offender.length === 0) return undefined;
      const path = inFile(offender);
      removed.add(toPointer(path));
      if (harmless.has(toPointer(path))) continue;
      for (let depth = 0; depth <= path.length; depth++) damaged.add(toPointer(path.slice(0, depth)));
      for (const key of keysMeant(error)) damaged.add(toPointer([...path.slice(0, -1), key]));
    }
    if (removed.size === before) break;
    value = without(document.value, '');
  } while (!validate(value));

  return {
    value: value as T,
    at: (...path) => ({ document, path: inFile(path) }),
    lost: (...path) => damaged.has(toPointer(inFile(path))),
  };
}

/** The absent keys that an unknown key may have stood for. */
function keysMeant({ params, parentSchema, data }: ErrorObject): string[] {
  if (params.additionalProperty === undefined) return [];
  const known = Object.keys(parentSchema?.properties ?? {});
  const meant = keyMeant(params.additionalProperty, known);
  return (meant === undefined ? known : [meant]).filter((key) => !Object.hasOwn(data as object, key));
}

function offendingPath(error: ErrorObject, partialDepth: number): Path | undefined {
  const path = fromPointer(error.instancePath);
  if (error.keyword === 'if' || error.propertyName !== undefined) return undefined;
  if (error.keyword === 'required' && path.length <= partialDepth) return undefined;
  const key = error.params.additionalProperty ?? error.params.propertyName;
  return key === undefined ? path : [...path, key];
}

/** The part of a checked value at `path`, checked in its own right. */
export function partOf<T>(whole: Checked<unknown>, ...base: Path): Checked<T> {
  return {
    value: valueAt(whole.value, base) as T,
    at: (...path) => whole.at(...base, ...path),
    lost: (...path) => whole.lost(...base, ...path),
  };
}
