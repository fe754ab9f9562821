import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { isObject, valueAt } from '../../../scripts/core/json.ts';
import { PROJECT } from '../../support/cli.ts';

// Few texts, so that two fields often hold the same one. A pattern that two of them do not fit is generated from.
const TEXTS = ['a', 'b', 'c', 'A', 'B', 'a/b', 'a/c', 'https://a.example/x', 'https://b.example/y', 'x-a', 'x-b'];
const DATES = ['2030-01-01', '2031-02-03'];
export const SCHEMA_FILES = ['schemas/a.json', 'schemas/b.json'];

/** A format's schema, with each reference replaced by what it leads to. */
export function formatSchema(name) {
  const read = (file) => JSON.parse(readFileSync(join(PROJECT, 'schemas/format', file), 'utf8'));
  const inline = (part, file) => {
    if (Array.isArray(part)) return part.map((item) => inline(item, file));
    if (!isObject(part)) return part;
    const { $ref, definitions: _, ...rest } = part;
    const own = Object.fromEntries(Object.entries(rest).map(([key, member]) => [key, inline(member, file)]));
    if ($ref === undefined) return own;
    const [other, pointer] = $ref.split('#/');
    return { ...inline(valueAt(read(other || file), pointer.split('/')), other || file), ...own };
  };
  return inline(read(`${name}.schema.json`), `${name}.schema.json`);
}

const branchesOf = (schema) =>
  schema.oneOf ?? schema.anyOf ?? (Array.isArray(schema.type) ? byType(schema) : undefined);
const byType = (schema) => schema.type.map((type) => ({ ...schema, type }));

/** The members that an object may have: each with a label, the names that it goes by, and its schema. */
function membersOf({ properties = {}, patternProperties = {}, additionalProperties, propertyNames, required = [] }) {
  const named = Object.entries(properties).map(([name, schema]) => ({
    label: name,
    names: fc.constant(name),
    schema: name.endsWith('_schema') ? { enum: SCHEMA_FILES } : schema,
    isRequired: required.includes(name),
  }));
  const patterned = Object.entries(patternProperties).map(([pattern, schema]) => ({
    label: `/${pattern}/`,
    names: valuesOf({ type: 'string', pattern }),
    schema,
  }));
  const names = valuesOf({ type: 'string', ...propertyNames });
  const others = additionalProperties ? [{ label: '*', names, schema: additionalProperties }] : [];
  return [...named.filter(({ label }) => label !== '$schema'), ...patterned, ...others];
}

/** Small values that fit a schema. */
function valuesOf(schema) {
  const branches = branchesOf(schema);
  if (branches) return fc.oneof(...branches.map(valuesOf));
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (schema.const !== undefined) return fc.constant(schema.const);
  switch (schema.type) {
    case 'boolean':
      return fc.boolean();
    case 'integer':
    case 'number':
      return fc.nat(3).map((step) => (schema.minimum ?? 1) + step);
    case 'array':
      return fc.array(valuesOf(schema.items ?? {}), { minLength: schema.minItems ?? 1, maxLength: 2 });
    case 'object': {
      const members = membersOf(schema).map(({ names, schema: inner, isRequired }) => {
        const member = fc.tuple(names, valuesOf(inner));
        return isRequired
          ? member
          : fc.oneof({ weight: 3, arbitrary: fc.constant() }, { weight: 1, arbitrary: member });
      });
      return fc.tuple(...members).map((entries) => Object.fromEntries(entries.filter(Boolean)));
    }
    default: {
      const pattern = new RegExp(schema.pattern ?? '');
      const fitting = schema.format === 'date' ? DATES : [...TEXTS, ...DATES].filter((text) => pattern.test(text));
      return fitting.length > 1 ? fc.constantFrom(...fitting) : fc.stringMatching(pattern);
    }
  }
}

/** Every way to change one field at or below a schema: its name, and pairs of values that differ only there. */
export function editsOf(schema, field = '') {
  const branches = branchesOf(schema);
  if (branches) {
    return branches.flatMap((branch) => editsOf(branch, `${field}(${branch.properties?.type?.enum ?? branch.type})`));
  }
  const values = valuesOf(schema);
  if (schema.type === 'array') {
    const item = schema.items ?? {};
    const inItems = editsOf(item, `${field}[]`).map(({ name, pairs }) => ({
      name,
      pairs: fc.tuple(values, pairs).map(([list, pair]) => pair.map((last) => [...list.slice(1), last])),
    }));
    const longer = fc.tuple(values, valuesOf(item)).map(([list, last]) => [list, [...list, last]]);
    const swapped = fc.tuple(valuesOf(item), valuesOf(item)).map((list) => [list, list.toReversed()]);
    return [{ name: `${field} grows`, pairs: longer }, { name: `${field} is reordered`, pairs: swapped }, ...inItems];
  }
  if (schema.type !== 'object') {
    const isFixed = schema.enum?.length === 1 || schema.const !== undefined;
    return isFixed ? [] : [{ name: `${field} changes`, pairs: fc.tuple(values, values) }];
  }
  return membersOf(schema).flatMap(({ label, names, schema: inner, isRequired }) => {
    const set = { name: `${field}.${label} is set`, pairs: fc.tuple(fc.constant(), valuesOf(inner)) };
    return [...(isRequired ? [] : [set]), ...editsOf(inner, `${field}.${label}`)].map(({ name, pairs }) => ({
      name,
      pairs: fc.tuple(values, names, pairs).map(([object, key, pair]) => {
        const { [key]: _, ...others } = object;
        return pair.map((member) => (member === undefined ? others : { ...others, [key]: member }));
      }),
    }));
  });
}

/** A value less what says nothing: defaults, empty objects and repeated items. */
export function effective(schema, value) {
  const fits = (branch) =>
    Array.isArray(value)
      ? branch.type === 'array'
      : (branch.properties?.type?.enum.includes(value.type) ?? branch.type === 'object');
  const own = (typeof value === 'object' && branchesOf(schema)?.find(fits)) || schema;
  if (Array.isArray(value)) return [...new Set(value.map((item) => effective(own.items ?? {}, item)))];
  if (!isObject(value)) return value === own.default ? undefined : value;
  const members = Object.entries(value)
    .map(([key, member]) => [key, effective(own.properties?.[key] ?? (own.additionalProperties || {}), member)])
    .filter(([, member]) => member !== undefined);
  return members.length > 0 ? Object.fromEntries(members) : undefined;
}
