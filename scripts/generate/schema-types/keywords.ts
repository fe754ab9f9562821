import { asList, compareText, isObject, type JsonObject } from '../../core/json.ts';
import { KINDS, type Kind } from './parts.ts';

// A published catalog's schemas have not been checked, so a keyword of the wrong shape is read as absent.

export function listIn(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function textsIn(value: unknown): string[] {
  return listIn(value).filter((item) => typeof item === 'string');
}

export function entriesIn(value: unknown): [string, unknown][] {
  return isObject(value) ? Object.entries(value) : [];
}

export function countIn(value: unknown): number | undefined {
  return Number.isInteger(value) && Number(value) >= 0 ? Number(value) : undefined;
}

/** What `type` allows. `nullable` is OpenAPI's, and validators honour it. */
export function kindsOf({ type, nullable }: JsonObject): Kind[] | undefined {
  const names = asList(type).map((name) => (name === 'integer' ? 'number' : name));
  if (names.length === 0 || !names.every((name) => KINDS.some((kind) => kind === name))) return undefined;
  return KINDS.filter((kind) => names.includes(kind) || (kind === 'null' && nullable === true));
}

/** What `const` and `enum` allow, by TypeScript literal. */
export function valuesOf(schema: JsonObject): Map<string, Kind> | undefined {
  const literals = (values: unknown[]): [string, Kind][] => values.map((value) => [literal(value), kindOf(value)]);
  const listed = Array.isArray(schema.enum) ? new Map(literals(schema.enum)) : undefined;
  if (!('const' in schema)) return listed;
  return new Map(literals([schema.const]).filter(([text]) => listed?.has(text) ?? true));
}

function kindOf(value: unknown): Kind {
  if (value === null) return 'null';
  if (Array.isArray(value)) return 'array';
  if (isObject(value)) return 'object';
  return typeof value === 'string' ? 'string' : typeof value === 'boolean' ? 'boolean' : 'number';
}

export const EMPTY_OBJECT = 'Record<string, never>';

function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.keys(value)
    .sort(compareText)
    .map((key) => `${JSON.stringify(key)}: ${literal(value[key])}`);
  return members.length > 0 ? `{ ${members.join('; ')} }` : EMPTY_OBJECT;
}
