// What providers refuse in a tool's definition, and what clients drop or cut. docs/tool-limits.md has the sources.
import { isObject, type JsonObject, type Path } from '../core/json.ts';
import { walkSchema } from './json-schema/walk.ts';

export interface Fault {
  /** From the schema or text that was checked. */
  path: Path;
  isKey?: true;
  message: string;
}

const REFUSED_AT_ROOT = {
  anyOf: 'Anthropic and OpenAI refuse',
  oneOf: 'Anthropic and OpenAI refuse',
  allOf: 'Anthropic and OpenAI refuse',
  enum: 'OpenAI refuses',
  const: 'OpenAI refuses',
  not: 'OpenAI refuses',
  if: 'VS Code deletes',
};
const PROPERTY_NAME = /^[\w.-]{1,64}$/;
const DESCRIPTION_LENGTH = 4096;
const SCHEMA_LENGTH = 14_000;

export function descriptionFaults(description: string | undefined): Fault[] {
  if (description === undefined || description.length <= DESCRIPTION_LENGTH) return [];
  const message = `the description has ${description.length} characters, and Claude Code cuts it at ${DESCRIPTION_LENGTH}`;
  return [{ path: [], message }];
}

export function inputSchemaFaults(schema: JsonObject): Fault[] {
  const faults: Fault[] = [];
  for (const [keyword, outcome] of Object.entries(REFUSED_AT_ROOT)) {
    if (schema[keyword] === undefined) continue;
    faults.push({ path: [keyword], isKey: true, message: `${outcome} "${keyword}" at the root of an input schema` });
  }
  for (const name of Object.keys(isObject(schema.properties) ? schema.properties : {})) {
    if (PROPERTY_NAME.test(name)) continue;
    const message = `Anthropic refuses the parameter name "${name}", so Claude Code drops the tool`;
    faults.push({ path: ['properties', name], isKey: true, message });
  }
  let hasDescriptions = false;
  walkSchema(schema, (part, path) => {
    hasDescriptions ||= part.description !== undefined;
    if (!Array.isArray(part.items)) return;
    const message = 'a list under "items" is not valid in JSON Schema 2020-12, which Anthropic asks for';
    faults.push({ path: [...path, 'items'], isKey: true, message });
  });
  const { length } = hasDescriptions ? JSON.stringify(schema) : '';
  if (length >= SCHEMA_LENGTH) {
    faults.push({ path: [], message: `the input schema has ${length} characters, so Codex removes its descriptions` });
  }
  return faults;
}
