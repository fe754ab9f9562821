import { isObject, own, type Path, valueAt } from '../core/json.ts';

/** As much of a format's schema as says where each key belongs. */
export interface Outline {
  $ref?: string;
  type?: string | string[];
  enum?: string[];
  required?: string[];
  properties?: Record<string, Outline>;
  additionalProperties?: Outline | boolean;
  items?: Outline;
  /** The members of a union that `type` tells apart. */
  oneOf?: Outline[];
  /** The members of a union of JSON types. */
  allOf?: { then: Outline }[];
  const?: unknown;
  propertyNames?: { pattern?: string };
  definitions?: Record<string, Outline>;
}

export function resolved(root: Outline, schema: Outline = {}): Outline {
  return schema.$ref === undefined ? schema : resolved(root, root.definitions?.[schema.$ref.split('/').at(-1) ?? '']);
}

/** The members of a union, or the schema alone. */
export function membersOf(root: Outline, schema: Outline): Outline[] {
  return schema.oneOf?.map((member) => resolved(root, member)) ?? [schema];
}

/** The values of `type` that pick this member of a union. */
export function kindsOf(member: Outline): string[] {
  return member.properties?.type?.enum ?? [];
}

export function takesKey(schema: Outline, key: string): boolean {
  return own(schema.properties, key) !== undefined;
}

/** The member of a union that a value's `type` picks, or the schema itself if it is no union. */
export function memberFor(root: Outline, schema: Outline, value: unknown): Outline {
  if (!schema.oneOf) return schema;
  return membersOf(root, schema).find((member) => kindsOf(member).includes(String(valueAt(value, ['type'])))) ?? {};
}

/** The schema that a path into `value` has to fit. It is empty where the schema says nothing. */
export function outlineAt(root: Outline, value: unknown, path: Path): Outline {
  let schema = root;
  for (const [depth, step] of path.entries()) {
    const { properties, items, additionalProperties } = memberFor(root, schema, valueAt(value, path.slice(0, depth)));
    const anyKey = isObject(additionalProperties) ? additionalProperties : undefined;
    schema = resolved(root, own(properties, String(step)) ?? items ?? anyKey);
  }
  return schema;
}
