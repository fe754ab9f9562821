import { Ajv, type Options } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import formats from 'ajv-formats';
import { isObject, type JsonObject } from '../core/json.ts';
import { formatSchemas } from '../model/format-schemas.ts';
import { DIALECTS, META_SCHEMAS } from '../model/json-schema/dialect.ts';
import { ENGINES } from '../model/json-schema/engines.ts';
import { walkSchema } from '../model/json-schema/walk.ts';
import { withSharedDefinitions } from '../model/shared-definitions.ts';

// No schema of ours names a key of Object.prototype, so `ownProperties` would only cost time.
const OPTIONS: Options = {
  allErrors: true,
  verbose: true,
  strictTypes: false,
  code: { source: true, optimize: 2 },
};

const VERDICT_ONLY: Options = { allErrors: false, verbose: false, messages: false };

/** Standalone CommonJS validators by name, so that no run pays for compiling a schema. */
export function compileValidators(): Map<string, string> {
  const compiled = new Map<string, string>();
  const schemas = formatSchemas();
  for (const name of schemas.keys()) {
    const schema = forClearErrors(withSharedDefinitions(name, schemas));
    compiled.set(name, compileFormat(schema, OPTIONS));
    compiled.set(`${name}-fits`, withoutErrors(compileFormat(schema, { ...OPTIONS, ...VERDICT_ONLY })));
  }
  for (const dialect of DIALECTS) {
    const ajv = new ENGINES[dialect]({ ...OPTIONS, validateFormats: false });
    compiled.set(`meta-${dialect}`, standalone.default(ajv, ajv.getSchema(META_SCHEMAS[dialect])));
  }
  return new Map([...compiled].map(([name, code]) => [name, withLinearErrors(withoutSchemaPaths(code))]));
}

function compileFormat(schema: JsonObject, options: Options): string {
  const ajv = new Ajv({ ...options, discriminator: true, keywords: ['kinds'], inlineRefs: false });
  formats.default(ajv);
  return standalone.default(ajv, ajv.compile(schema));
}

/** Schemas as modules, from which `validate` tells where a key belongs, and which fields a policy may name. */
export function compileOutlines(): Map<string, string> {
  const schemas = formatSchemas();
  const outlineOf = (name: string): string => JSON.stringify(forClearErrors(withSharedDefinitions(name, schemas)));
  return new Map(
    ['server', 'config', 'catalog'].map((name) => [`${name}-outline`, `module.exports = ${outlineOf(name)};`]),
  );
}

/** The module behind "#validators". Each path is spelt out, so that a consumer's bundler finds what it loads on demand. */
export function validatorIndex(names: readonly string[]): string {
  const loaders = names.map((name) => `  '${name}': () => require('./${name}.cjs'),\n`);
  return `const loaders = {\n${loaders.join('')}};
exports.load = (name) => loaders[name]();
exports.fits = (name) => loaders[name + '-fits']();
exports.outline = (name) => loaders[name + '-outline']?.();
`;
}

/** Most of a validator describes errors and their places, which a run on valid files would load for nothing. */
function withoutErrors(code: string): string {
  const error = /\{instancePath[^{}]*params:\{[^{}]*\}\}/g;
  const placeOfReference = /, \{instancePath[^{}]*rootData\}\)/g;
  return code.replace(error, '0').replace(placeOfReference, ')');
}

/** Nothing reads an error's `schemaPath`, and they are a tenth of the code that each run loads. */
function withoutSchemaPaths(code: string): string {
  return code.replace(/schemaPath:"[^"\\]*",/g, '');
}

/** Ajv copies its whole list of errors to add those of each `$ref`, which is quadratic in a file with thousands. */
function withLinearErrors(code: string): string {
  const append = 'function appended(list, more) { for (const item of more) list.push(item); return list; }';
  return `${code.replaceAll('vErrors.concat(', 'appended(vErrors, ')}\n${append}`;
}

/** The same constraints, arranged so that Ajv reports one cause instead of every failed branch of a union. */
function forClearErrors(root: JsonObject): JsonObject {
  const definitions = (root.definitions ?? {}) as Record<string, JsonObject>;
  const resolved = (schema: JsonObject): JsonObject =>
    typeof schema.$ref === 'string' ? (definitions[schema.$ref.split('/').at(-1) ?? ''] ?? {}) : schema;

  walkSchema(root, (schema) => {
    if (resolved(schema).type === 'string') {
      Object.assign(schema, resolved(schema));
      delete schema.$ref;
    }
    for (const keyword of ['description', 'title', 'default', 'examples']) delete schema[keyword];
    // ISO 8601 allows a time without a zone, which RFC 3339 does not.
    if (schema.format === 'date-time') schema.format = 'iso-date-time';
    if (Array.isArray(schema.oneOf)) {
      const kinds = schema.oneOf.flatMap((branch) => {
        const type = (resolved(branch).properties as JsonObject | undefined)?.type;
        return isObject(type) ? (type.enum ?? [type.const]) : [];
      });
      Object.assign(schema, { type: 'object', discriminator: { propertyName: 'type' }, kinds });
    }
    if (Array.isArray(schema.anyOf)) {
      const branches = schema.anyOf.map((branch) => ({ type: resolved(branch).type ?? 'object', branch }));
      schema.type = branches.flatMap(({ type }) => type);
      // biome-ignore lint/suspicious/noThenProperty: a JSON Schema keyword
      schema.allOf = branches.map(({ type, branch }) => ({ if: { type }, then: branch }));
      delete schema.anyOf;
    }
  });
  return root;
}
