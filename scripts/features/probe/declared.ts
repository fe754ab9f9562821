import { groupBy } from '../../core/groups.ts';
import { isObject, type JsonObject } from '../../core/json.ts';
import { didYouMean } from '../../core/suggest.ts';
import { listOf } from '../../core/words.ts';
import type { LockedTool } from '../../model/types.generated.ts';
import { certainGaps } from '../diff/index.ts';
import type { Declaration } from './subject.ts';

const COMPOSITION = ['$ref', 'allOf', 'anyOf', 'oneOf', 'patternProperties'];

type Gaps = ReturnType<typeof certainGaps>;

/** Where the declared tools disagree with the live ones. A rewritten lock would not mend these. */
export function declarationMismatches(declared: readonly Declaration[], live: readonly LockedTool[]): string[] {
  const listed = new Map(live.map((tool) => [tool.name, tool]));
  return declared.flatMap(({ name, input_schema: input, output_schema: output }) => {
    const tool = listed.get(name);
    if (!tool) {
      const advice = didYouMean(name, listed.keys()) ?? 'remove or rename it in the entry';
      return [`${name} is declared, but the server does not list it: ${advice}`];
    }
    const mismatches = [
      ...(input ? inputMismatches(input, tool.inputSchema) : []),
      ...(output && tool.outputSchema ? outputMismatches(output, tool.outputSchema) : []),
    ];
    return mismatches.map((text) => `${name} ${text}`);
  });
}

function inputMismatches(declared: JsonObject, live: JsonObject): string[] {
  const ours = propertiesOf(declared);
  const theirs = propertiesOf(live);
  const unknown = ours && theirs ? ours.filter((name) => !theirs.includes(name)) : [];
  const refused = certainGaps(declared, live);
  const needed = requiredIn(refused);
  const lacking = ours ? needed.filter((place) => theirs?.includes(place) && !ours.includes(place)) : [];
  const optional = needed.filter((place) => !lacking.includes(place));
  const unneeded = namesProperties(live) ? requiredIn(certainGaps(live, declared)) : [];

  const lines: string[] = [];
  const add = (verb: string, places: string[], declaration: string): void => {
    if (places.length > 0) lines.push(`${verb} ${listOf(places)}, which its declared schema ${declaration}`);
  };
  add('does not take', unknown, 'has');
  add('requires', lacking, 'lacks');
  add('requires', optional, 'does not');
  add(
    'does not require',
    unneeded.filter((place) => !unknown.includes(place)),
    'does',
  );
  for (const [place, values] of valuesIn(refused)) {
    if (!unknown.includes(place)) add('refuses', [`${values} for ${place}`], 'allows');
  }
  return lines;
}

function outputMismatches(declared: JsonObject, live: JsonObject): string[] {
  // Many frameworks list "any object", and a declaration that knows better does not disagree with that.
  if (!namesProperties(live)) return [];
  const gaps = certainGaps(live, declared);
  const absent = requiredIn(gaps).map((place) => `may return no ${place}, which its declared schema requires`);
  const others = valuesIn(gaps).map(
    ([place, values]) => `may return ${values} for ${place}, which its declared schema rules out`,
  );
  return [...absent, ...others];
}

/** Such as "filter.kind". */
function placeOf(path: string): string {
  return path.replace(/^\./, '') || 'the whole object';
}

function requiredIn(gaps: Gaps): string[] {
  return gaps.flatMap(({ path, name }) => (name === undefined ? [] : placeOf(`${path}.${name}`)));
}

/** The types and values that are refused, by place. Limits such as a pattern are left out: a declaration may omit them. */
function valuesIn(gaps: Gaps): [place: string, values: string][] {
  const byPlace = groupBy(
    gaps.filter(({ type }) => type === 'values'),
    ({ path }) => placeOf(path),
  );
  return [...byPlace].map(([place, group]) => [place, listOf(new Set(group.map(({ text }) => text)))]);
}

function namesProperties(schema: JsonObject): boolean {
  return ['properties', ...COMPOSITION].some((keyword) => keyword in schema);
}

/** Undefined when the schema's top level does not name them all. */
function propertiesOf(schema: JsonObject): string[] | undefined {
  if (!isObject(schema.properties) || COMPOSITION.some((keyword) => keyword in schema)) return undefined;
  return Object.keys(schema.properties);
}
