import { isObject, type JsonObject } from '../../core/json.ts';
import { didYouMean } from '../../core/suggest.ts';
import { listOf } from '../../core/words.ts';
import type { LockedTool } from '../../model/types.generated.ts';
import type { Declaration } from './subject.ts';

const COMPOSITION = ['$ref', 'allOf', 'anyOf', 'oneOf', 'patternProperties'];

/** Where the declared tools disagree with the live ones. A rewritten lock would not mend these. */
export function declarationMismatches(declared: readonly Declaration[], live: readonly LockedTool[]): string[] {
  const listed = new Map(live.map((tool) => [tool.name, tool]));
  return declared.flatMap(({ name, input_schema: schema }) => {
    const tool = listed.get(name);
    if (!tool) {
      const advice = didYouMean(name, listed.keys()) ?? 'remove or rename it in the entry';
      return [`${name} is declared, but the server does not list it: ${advice}`];
    }
    const ours = argumentsOf(schema);
    const theirs = argumentsOf(tool.inputSchema);
    if (!ours || !theirs) return [];
    const unknown = ours.names.filter((argument) => !theirs.names.includes(argument));
    const omitted = theirs.required.filter((argument) => !ours.names.includes(argument));
    return [
      ...(unknown.length > 0 ? [`${name} does not take ${listOf(unknown)}, which its declared schema has`] : []),
      ...(omitted.length > 0 ? [`${name} requires ${listOf(omitted)}, which its declared schema lacks`] : []),
    ];
  });
}

/** Undefined when the schema's top level does not name them all. */
function argumentsOf(schema: JsonObject | null): { names: string[]; required: string[] } | undefined {
  if (!isObject(schema?.properties) || COMPOSITION.some((keyword) => keyword in schema)) return undefined;
  return { names: Object.keys(schema.properties), required: Array.isArray(schema.required) ? schema.required : [] };
}
