import { groupBy } from '../../../core/groups.ts';
import { isObject, type JsonObject, toPointer } from '../../../core/json.ts';
import { listOf } from '../../../core/words.ts';
import { subschemasOf, walkSchema } from '../../../model/json-schema/walk.ts';
import type { ReportChange } from '../change.ts';
import { show } from '../quote.ts';

// Their values are words of JSON Schema itself, or repeat a name.
const VOCABULARY = new Set(['type', '$schema', '$ref']);
const isSentence = (text: string): boolean => /\s/.test(text);

/**
 * Quotes the text that is new in a schema and that the comparison passed over, such as in a condition or in a
 * definition that nothing uses. A model is given the whole schema, whichever parts of it restrict a value.
 */
export function reportNewText(
  role: string,
  before: JsonObject,
  after: JsonObject,
  isQuoted: (text: string) => boolean,
  report: ReportChange,
): void {
  const known = textsOf(before);
  const fresh = [...textsOf(after)].filter(([text]) => !known.has(text) && !isQuoted(text));
  for (const [pointer, group] of groupBy(fresh, ([, place]) => place)) {
    const texts = group.map(([text]) => text);
    const instructs = texts.some(isSentence) || /\/(description|default)$/.test(pointer);
    report(
      instructs ? 'review' : 'cosmetic',
      `the ${role} schema has new text at ${pointer}: ${listOf(texts.map(show))}`,
    );
  }
}

/** Each text that a schema's author chose, with a pointer to the keyword that holds it. */
function textsOf(schema: JsonObject): Map<string, string> {
  const texts = new Map<string, string>();
  walkSchema(schema, (part, path) => {
    const inner = new Map(subschemasOf(part).map(([[keyword, name]]) => [keyword, name]));
    for (const [keyword, value] of Object.entries(part)) {
      const names = inner.get(keyword) !== undefined && isObject(value) ? Object.keys(value) : [];
      const held = inner.has(keyword) ? names : stringsIn(value);
      const chosen = [...[keyword].filter(isSentence), ...(VOCABULARY.has(keyword) ? held.filter(isSentence) : held)];
      for (const text of chosen) if (!texts.has(text)) texts.set(text, toPointer([...path, keyword]));
    }
  });
  return texts;
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (Array.isArray(value)) return value.flatMap(stringsIn);
  return isObject(value) ? Object.entries(value).flatMap(([key, member]) => [key, ...stringsIn(member)]) : [];
}
