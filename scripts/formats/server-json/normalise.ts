import { isObject, type JsonObject, mapValues, own, type Path, setOwn, valueAt } from '../../core/json.ts';
import type { Severity } from '../../documents/finding.ts';

const CAMEL_CASE = [
  ...['websiteUrl', 'registryType', 'registryBaseUrl', 'fileSha256', 'runtimeHint', 'runtimeArguments'],
  ...['packageArguments', 'environmentVariables', 'valueHint', 'isRequired', 'isSecret', 'isRepeated'],
];
const SNAKE_CASE = Object.fromEntries(
  CAMEL_CASE.map((key) => [key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`), key]),
);

/** What drafts of the format and publishers' own habits call a key, by the list that the object is in. */
const OTHER_NAMES: Record<string, [written: Path, key: string][]> = {
  '': [
    [['version_detail', 'version'], 'version'],
    [['homepage'], 'websiteUrl'],
  ],
  packages: [
    [['registry_name'], 'registryType'],
    [['download_url'], 'identifier'],
    [['name'], 'identifier'],
  ],
  remotes: [[['transport_type'], 'type']],
};

// Go writes these where a publisher gave nothing.
const MAY_BE_BLANK = new Set(['title', 'websiteUrl', 'registryBaseUrl', 'fileSha256', 'runtimeHint', 'format']);

/** A departure from the format that was mended. Its path is in the record as it was written. */
interface Repair {
  path: Path;
  message: string;
  severity: Severity;
  /** The key that should have been written. */
  key?: string;
}

export interface Normalised {
  value: unknown;
  /** Where a path in `value` is in the record as it was written. */
  written(path: Path): Path;
  repairs: Repair[];
  /** The schema version that the record claims. It is a hint at best. */
  claimed?: string;
}

/** A record of any schema version in the words of the newest. Lists keep their length, so positions hold. */
export function normalise(record: unknown): Normalised {
  const origins = new Map<object, Map<string, Path>>();
  const repairs: Repair[] = [];
  const snakeKeys: Repair[] = [];
  let hasCamelCase = false;

  const visit = (value: unknown, path: Path, list: string): unknown => {
    if (Array.isArray(value)) return value.map((item, index) => visit(item, [...path, index], list));
    if (!isObject(value)) return value;
    const fields = new Map<string, unknown>();
    for (const key in value) fields.set(key, value[key]);
    const origin = new Map<string, Path>();
    const move = (from: Path, key: string): void => {
      fields.set(key, valueAt(value, from));
      fields.delete(String(from[0]));
      origin.set(key, from);
    };
    const repair = (key: string, message: string, severity: Severity = 'error'): void => {
      repairs.push({ path: [...path, ...(origin.get(key)?.slice(0, 1) ?? [key])], message, severity });
    };

    for (const key of Object.keys(value)) {
      hasCamelCase ||= CAMEL_CASE.includes(key);
      const camel = own(SNAKE_CASE, key);
      if (camel === undefined || fields.has(camel)) continue;
      move([key], camel);
      snakeKeys.push({ path: [...path, key], message: `"${key}" is now "${camel}"`, severity: 'error', key: camel });
    }
    for (const [from, key] of own(OTHER_NAMES, list) ?? []) {
      if (fields.has(key) || typeof valueAt(value, from) !== 'string') continue;
      move(from, key);
      repair(key, `"${from.join('.')}" is read as "${key}"`, 'warning');
    }
    if (list === 'packages') {
      if (origin.get('registryType')?.[0] === 'registry_name' && fields.get('registryType') === 'docker') {
        fields.set('registryType', 'oci');
      }
      const { platforms } = value;
      if (
        Array.isArray(platforms) &&
        platforms.every((name) => typeof name === 'string') &&
        !fields.has('architecture')
      ) {
        move(['platforms'], 'architecture');
        repair('architecture', '"platforms" is read as "architecture"', 'warning');
      }
    }
    if (list.endsWith('Arguments') && !fields.get('type')) {
      fields.set('type', fields.get('name') ? 'named' : 'positional');
      repair('type', `an argument has no type, and is read as ${fields.get('type')}`);
    }
    for (const [key, field] of fields) {
      const isBlank = field === '' && (MAY_BE_BLANK.has(key) || (key === 'version' && list === 'packages'));
      const isHollow = key === 'repository' && isObject(field) && Object.values(field).every((part) => part === '');
      if (field !== null && !isBlank && !isHollow) continue;
      fields.delete(key);
      repair(key, `"${key}" is empty, and is read as absent`);
    }

    const child = (key: string, field: unknown): unknown => {
      const below = [...path, ...(origin.get(key) ?? [key])];
      if (key === '_meta') return field;
      if (key !== 'variables' || !isObject(field)) return visit(field, below, key);
      return mapValues(field, (item, name) => visit(item, [...below, name], key));
    };
    const result: JsonObject = {};
    for (const [key, field] of fields) setOwn(result, key, typeof field === 'object' ? child(key, field) : field);
    if (origin.size > 0) origins.set(result, origin);
    return result;
  };

  const value = visit(record, [], '');
  const claimed = /\d{4}-\d\d-\d\d/.exec(String(valueAt(record, ['$schema'])))?.[0];
  const [firstSnakeKey] = snakeKeys;
  // Among camelCase keys, the registry would silently ignore one in snake_case.
  if (hasCamelCase) repairs.push(...snakeKeys);
  else if (firstSnakeKey && claimed !== undefined && claimed > '2025-07-09') {
    const message = `the keys are in snake_case, but those of schema version ${claimed} are in camelCase`;
    repairs.push({ path: firstSnakeKey.path, message, severity: 'warning' });
  }
  const written = (path: Path): Path => {
    if (origins.size === 0) return path;
    const steps: (string | number)[] = [];
    let parent = value;
    for (const step of path) {
      const origin = isObject(parent) ? origins.get(parent)?.get(String(step)) : undefined;
      steps.push(...(origin ?? [step]));
      parent = valueAt(parent, [step]);
    }
    return steps;
  };
  return { value, written, repairs, claimed };
}
