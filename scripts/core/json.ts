export type JsonObject = Record<string, unknown>;

/** Keys and indexes from the top of a value down to one part of it. */
export type Path = readonly (string | number)[];

/** A number with its own text, from `exact-json.ts`. To arithmetic and to `JSON.stringify` it is the nearest double. */
export class ExactNumber extends Number {
  readonly #text: string;

  constructor(text: string) {
    super(text);
    this.#text = text;
  }

  get text(): string {
    return this.#text;
  }
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof ExactNumber);
}

export function hasAnyKey(value: unknown, ...keys: string[]): boolean {
  return isObject(value) && keys.some((key) => Object.hasOwn(value, key));
}

/** Looks up a key that came from a file, so that "constructor" finds nothing. */
export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

export function valueAt(value: unknown, path: Path): unknown {
  let current = value;
  for (const step of path) {
    if (typeof current !== 'object' || current === null) return undefined;
    current = own(current as JsonObject, String(step));
  }
  return current;
}

/** A copy with other values at these paths, whose parents must exist. Undefined removes a key or an item. */
export function withValues<T>(whole: T, changes: readonly { path: Path; value: unknown }[]): T {
  // Through JSON, so that what a YAML alias repeats is changed in one place only.
  const copy = JSON.parse(JSON.stringify(whole));
  for (const { path, value } of changes) {
    const parent = valueAt(copy, path.slice(0, -1)) as JsonObject;
    const key = String(path.at(-1));
    if (value !== undefined) parent[key] = value;
    else if (Array.isArray(parent)) parent.splice(Number(key), 1);
    else delete parent[key];
  }
  return copy;
}

/** Whether `inner` is `outer`, or leads on from it. An index may be a number or text. */
export function isWithin(inner: Path, outer: Path): boolean {
  return outer.every((step, depth) => String(step) === String(inner[depth]));
}

export function toPointer(path: Path): string {
  let pointer = '';
  for (const step of path) {
    const needsEscapes = typeof step === 'string' && (step.includes('~') || step.includes('/'));
    pointer += `/${needsEscapes ? step.replaceAll('~', '~0').replaceAll('/', '~1') : step}`;
  }
  return pointer;
}

export function fromPointer(pointer: string): string[] {
  return pointer
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
}

export function asList<T>(value: T | readonly T[] | undefined): readonly T[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? value : [value as T];
}

/** Sets a key that came from a file, so that "__proto__" is a key like any other. Far faster than `Object.fromEntries`. */
export function setOwn<T>(record: Record<string, T>, key: string, value: T): void {
  if (key !== '__proto__') record[key] = value;
  else Object.defineProperty(record, key, { value, enumerable: true, writable: true, configurable: true });
}

function isEmpty(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return value === undefined;
  return (Array.isArray(value) ? value : Object.keys(value)).length === 0;
}

/** Drops keys whose value is undefined, an empty list or an empty object. */
export function compact<T extends object>(object: T): T {
  const kept: JsonObject = {};
  for (const key in object) if (!isEmpty(object[key])) setOwn<unknown>(kept, key, object[key]);
  return kept as T;
}

export function mapValues<T, U>(
  record: Readonly<Record<string, T>>,
  change: (value: T, key: string) => U,
): Record<string, U> {
  const changed: Record<string, U> = {};
  for (const key in record) setOwn(changed, key, change(record[key] as T, key));
  return changed;
}

/** Code-point order: the same in every locale, and unlike `<` right beyond U+FFFF too. */
export function compareText(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a.charCodeAt(index) === b.charCodeAt(index)) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

export function sortBy<T>(items: Iterable<T>, key: (item: T) => string): T[] {
  return [...items].sort((a, b) => compareText(key(a), key(b)));
}

/** A deep copy with keys in code-point order, except that those named in `first` lead. */
export function sortKeys<T>(value: T, first: readonly string[] = []): T {
  if (Array.isArray(value)) return value.map((item) => sortKeys(item, first)) as T;
  if (!isObject(value)) return value;
  const rank = (key: string): number => (first.includes(key) ? first.indexOf(key) : first.length);
  const sorted: JsonObject = {};
  for (const key of Object.keys(value).sort((a, b) => rank(a) - rank(b) || compareText(a, b))) {
    setOwn(sorted, key, sortKeys(value[key], first));
  }
  return sorted as T;
}

/** JSON with no spaces and with keys in code-point order. Lock digests hash it, so its form can never change. */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (!isObject(value)) return JSON.stringify(value ?? null);
  // Written by hand, since an object would put keys that are whole numbers first.
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  const members = keys.sort(compareText).map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key])}`);
  return `{${members.join(',')}}`;
}

/** One value a line, which is what lets git merge generated files. */
export function formatJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** The text of `formatJson`, with a piece for each item of the object's lists. A large catalog is then never one string. */
export function* formatJsonInPieces(object: object): Generator<string> {
  const indented = (value: unknown, indent: string): string =>
    JSON.stringify(value, null, 2).replaceAll('\n', `\n${indent}`);
  let before = '{';
  for (const [key, value] of Object.entries(object).filter(([, value]) => value !== undefined)) {
    yield `${before}\n  ${JSON.stringify(key)}: `;
    before = ',';
    if (!Array.isArray(value) || value.length === 0) {
      yield indented(value, '  ');
      continue;
    }
    for (const [index, item] of value.entries()) yield `${index === 0 ? '[' : ','}\n    ${indented(item, '    ')}`;
    yield '\n  ]';
  }
  yield before === '{' ? '{}\n' : '\n}\n';
}
