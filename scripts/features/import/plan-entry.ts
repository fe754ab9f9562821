import { compact, isObject, type JsonObject, type Path, valueAt } from '../../core/json.ts';
import { type Document, type Finding, finding, type Place } from '../../documents/finding.ts';
import { pathAt } from '../../documents/locate.ts';
import { formatYaml } from '../../documents/yaml-text.ts';
import { inputsUsedBy } from '../../model/launch/source-values.ts';
import type { Entry, Registry } from '../../model/registry.ts';
import type { ServerEntry, Source } from '../../model/types.generated.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import { SERVERS_FOLDER } from '../../workspace/layout.ts';
import type { Candidate } from './candidate.ts';
import { errorsIn, type Planned } from './entry-check.ts';

/** The order in which a person reads an entry: what it is, what it needs, how it starts. */
const FIELD_ORDER: (keyof ServerEntry)[] = [
  ...(['name', 'description', 'domain', 'status', 'safety_level', 'version', 'official_name', 'tags'] as const),
  ...(['repository', 'homepage', 'icon', 'auth', 'inputs', 'sources', 'tool_access'] as const),
];
const IN_ORDER = Object.fromEntries(FIELD_ORDER.map((field) => [field, undefined]));
const DESCRIPTIVE = /^(tags|repository|homepage|icon|x-.*)$/;
const SCHEMA_KEYS = ['input_schema', 'output_schema'] as const;

function plan({ id, entry, schemas }: Candidate): Planned {
  const value = compact({ ...IN_ORDER, ...entry });
  const document: Document = {
    file: `${SERVERS_FOLDER}/${id}/server.yaml`,
    text: formatYaml(value),
    syntax: 'yaml',
    value,
  };
  const named = new Set(Object.values(entry.tools ?? {}).flatMap((tool) => SCHEMA_KEYS.map((key) => tool[key])));
  return { id, document, schemas: new Map([...schemas].filter(([path]) => named.has(path))) };
}

function pathOf({ document, path, span }: Place, planned: Planned, entry: Entry): Path {
  if (document === planned.document) return span ? pathAt(document, span.offset) : path;
  for (const [name, tool] of Object.entries(entry.tools ?? {})) {
    for (const key of SCHEMA_KEYS) if (tool[key] === document.file) return ['tools', name, key];
  }
  return [];
}

/** The smallest part of an entry that can go so that an error at `path` goes with it. */
function expendablePart(path: Path, found: Finding): Path | undefined {
  const [field = '', member, key = ''] = path.map(String);
  if (DESCRIPTIVE.test(field)) return field === 'tags' && member !== undefined ? [field, member] : [field];
  if (member === undefined) return undefined;
  if (field === 'sources') return [field, member];
  if (field === 'tools') return key.endsWith('_schema') ? [field, member, key] : [field, member];
  if (field !== 'inputs') return undefined;
  if (found.rule.id === 'invalid-default') return [field, member, 'choices'];
  return key === 'description' || key === 'example' ? [field, member, key] : undefined;
}

function without(entry: Entry, parts: readonly Path[]): Entry {
  const copy = structuredClone(entry);
  for (const part of parts) {
    const parent = valueAt(copy, part.slice(0, -1));
    if (isObject(parent) || Array.isArray(parent)) delete (parent as JsonObject)[String(part.at(-1))];
  }
  // Deleting leaves holes in a list, which `filter` skips.
  const [sources, tags] = [copy.sources?.filter(Boolean), copy.tags?.filter((tag) => tag !== undefined)];
  const usedBy = (list: Source[] = []): Set<string> => new Set(list.flatMap(inputsUsedBy));
  const [before, after] = [usedBy(entry.sources), usedBy(sources)];
  const inputs = Object.entries(copy.inputs ?? {}).filter(([name]) => after.has(name) || !before.has(name));
  return compact({ ...copy, tags, sources, inputs: Object.fromEntries(inputs) });
}

/**
 * The candidate as a new entry that passes `validate`. A source or an optional field that would not pass is dropped
 * and reported. Any other error refuses the candidate, as does the loss of its last source.
 */
export function planValidEntry(candidate: Candidate, registry: Registry): Planned | undefined {
  const original = candidate.entry;
  // Where each source that is left was at first, for citing the user's file.
  let positions = [...(original.sources?.keys() ?? [])];
  const inFile = (path: Path): Place =>
    path[0] === 'sources' && path.length > 1
      ? candidate.at('sources', positions[Number(path[1])] ?? 0, ...path.slice(2))
      : candidate.at(...path);
  for (;;) {
    const planned = plan(candidate);
    const errors = errorsIn(planned, registry).map((found) => {
      const path = pathOf(found.place, planned, candidate.entry);
      return { found: { ...found, place: inFile(path), related: undefined }, part: expendablePart(path, found) };
    });
    if (errors.length === 0) return planned;
    const parts = errors.flatMap(({ part }) => (part ? [part] : []));
    const entry = without(candidate.entry, parts);
    const fatal = errors.filter(({ part }) => !part || (part[0] === 'sources' && !entry.sources));
    if (fatal.length > 0) {
      candidate.refusals.push(...fatal.map(({ found }) => found));
      return undefined;
    }
    for (const { found, part = [] } of errors) {
      const what = part[0] === 'sources' ? 'a source' : `"${part.join('.')}"`;
      candidate.notes.push(
        finding(formatRules.dropped, found.place, `${what} is dropped: ${found.message}`, { secret: found.secret }),
      );
    }
    positions = positions.filter(
      (_, index) => !parts.some(([field, member]) => field === 'sources' && Number(member) === index),
    );
    candidate.entry = entry;
  }
}
