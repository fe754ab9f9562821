// Which fields a policy may name, and what each can hold.
import validators from '#validators';
import { asList, isObject, own } from '../../core/json.ts';
import { type Outline, resolved } from '../../documents/outline.ts';
import type { PolicyRule } from '../../model/types.generated.ts';

export type SubjectKind = NonNullable<PolicyRule['for']>;

/** A field that exists. `values` is set when it can hold no others. */
export interface Field {
  holdsText: boolean;
  values?: string[];
}

/** The first step that does not exist, with the steps that could stand there. */
export interface NoField {
  depth: number;
  known: string[];
}

const TEXT: Outline = { type: 'string' };
const FLAG: Outline = { type: 'boolean' };
const HINTS = ['readOnlyHint', 'destructiveHint', 'idempotentHint', 'openWorldHint'];

function outlineOfSubjects(): Outline {
  // The catalog's has all that an entry has but its tools, and what is derived besides.
  const { definitions = {} } = validators.outline('catalog') as Outline;
  const entry = validators.outline('server') as Outline;
  const extended = (name: string, more: Record<string, Outline>): Outline => ({
    type: 'object',
    properties: { ...definitions[name]?.properties, ...more },
  });
  const ofSource = (properties: Record<string, Outline>): Outline => ({
    oneOf: [{ $ref: 'source' }, { type: 'object', properties: { host: TEXT, pinned: FLAG, ...properties } }],
  });
  const server = extended('catalogServer', {
    locked: FLAG,
    tools: entry.properties?.tools ?? {},
    sources: ofSource({}),
  });
  const hints = Object.fromEntries(HINTS.map((hint) => [hint, FLAG]));
  const tool = extended('catalogTool', {
    server,
    annotations: { type: 'object', properties: { title: TEXT, ...hints } },
  });
  return {
    definitions: { ...entry.definitions, ...definitions },
    properties: { server, source: ofSource({ server }), tool },
  };
}

let subjects: Outline | undefined;

/** A schema's alternatives, with each list standing for its items. */
function shapesOf(root: Outline, schema: Outline): Outline[] {
  const shape = resolved(root, schema);
  const parts = shape.oneOf ?? shape.allOf?.map((branch) => branch.then) ?? asList(shape.items);
  return parts.length > 0 ? parts.flatMap((part) => shapesOf(root, part)) : [shape];
}

function memberOf({ properties, additionalProperties, propertyNames }: Outline, key: string): Outline[] {
  const named = own(properties, key);
  if (named || properties || !additionalProperties) return [...asList(named)];
  if (key === '' || key.includes('*') || !new RegExp(propertyNames?.pattern ?? '').test(key)) return [];
  return [isObject(additionalProperties) ? additionalProperties : {}];
}

export function lookUpField(kind: SubjectKind, steps: readonly string[]): Field | NoField {
  subjects ??= outlineOfSubjects();
  const root = subjects;
  let shapes = shapesOf(root, root.properties?.[kind] ?? {});
  for (const [depth, step] of steps.entries()) {
    // Below a team's own field, or in a tool's schema, anything may be.
    if (step.startsWith('x-') || shapes.some((shape) => Object.keys(shape).length === 0)) return { holdsText: true };
    const members = shapes.flatMap((shape) => memberOf(shape, step));
    if (members.length === 0) return { depth, known: shapes.flatMap((shape) => Object.keys(shape.properties ?? {})) };
    shapes = members.flatMap((member) => shapesOf(root, member));
  }
  const scalars = shapes.filter(
    ({ type }) => type === undefined || asList(type).some((one) => !/object|null/.test(one)),
  );
  const lists = scalars.map((shape) => (shape.type === 'boolean' ? ['true', 'false'] : (shape.enum ?? shape.const)));
  const isClosed = lists.every((list) => list !== undefined);
  return { holdsText: scalars.length > 0, values: isClosed ? [...new Set(lists.flat().map(String))] : undefined };
}
