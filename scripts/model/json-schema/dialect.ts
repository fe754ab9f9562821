import { isObject } from '../../core/json.ts';

/** The dialects that a tool's schema may be in, each with the address of its meta-schema. */
export const META_SCHEMAS = {
  'draft-07': 'http://json-schema.org/draft-07/schema',
  '2019-09': 'https://json-schema.org/draft/2019-09/schema',
  '2020-12': 'https://json-schema.org/draft/2020-12/schema',
} as const;

export type Dialect = keyof typeof META_SCHEMAS;

export const DIALECTS = Object.keys(META_SCHEMAS) as Dialect[];

/** Generators differ in the scheme and in a final "#". */
const bare = (address: string): string => address.replace(/^https?:|#$/g, '');

/** The dialect a schema declares; 2020-12 when it declares none, as in the protocol. Undefined for any other. */
export function dialectOf(schema: unknown, fallback: Dialect = '2020-12'): Dialect | undefined {
  const declared = isObject(schema) ? schema.$schema : undefined;
  if (declared === undefined) return fallback;
  return DIALECTS.find((dialect) => typeof declared === 'string' && bare(declared) === bare(META_SCHEMAS[dialect]));
}

/** The keyword under which a dialect keeps the schemas that others refer to. */
export function definitionsKeyword(dialect: Dialect | undefined): 'definitions' | '$defs' {
  return dialect === 'draft-07' ? 'definitions' : '$defs';
}
