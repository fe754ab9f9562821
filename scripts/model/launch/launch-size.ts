import { groupBy } from '../../core/groups.ts';
import { own } from '../../core/json.ts';
import { inputsOf, parseTemplate } from '../template.ts';
import type { Input } from '../types.generated.ts';
import type { SourceValue } from './source-values.ts';

/** A process is given a pointer to each argument, and a final NUL. */
const BYTES_PER_VALUE = 9;
const REPEATED_FIELDS = new Set<unknown>(['args', 'runtime_args', 'volumes']);

/** One argument, group, switch or volume, or one other value, with the bytes that it takes once it is filled in. */
export interface FilledSize {
  path: SourceValue['path'];
  bytes: number;
}

/**
 * How large a source's values become, without building them. A group is repeated for every combination of its inputs'
 * values, so a few short lists can ask for millions of arguments.
 */
export function filledSizes(
  values: readonly SourceValue[],
  listOf: (input: string) => readonly string[],
): FilledSize[] {
  const lists = new Map<string, { count: number; length: number }>();
  const measure = (input: string): { count: number; length: number } => {
    let known = lists.get(input);
    if (!known) {
      const list = listOf(input);
      known = { count: Math.max(list.length, 1), length: list.join(':').length };
      lists.set(input, known);
    }
    return known;
  };
  const ownerOf = ({ path }: SourceValue): SourceValue['path'] =>
    REPEATED_FIELDS.has(path[0]) ? path.slice(0, 2) : path;
  const filled = values.filter(({ path }) => !(REPEATED_FIELDS.has(path[0]) && path[2] === 'when'));

  return [...groupBy(filled, (value) => ownerOf(value).join('/')).values()].map((group) => {
    const path = ownerOf(group[0] as SourceValue);
    const isRepeated = REPEATED_FIELDS.has(path[0]);
    const templates = group.map(({ text }) => parseTemplate(text));
    let bytes = templates.length * BYTES_PER_VALUE;
    for (const part of templates.flat()) {
      const { count, length } = typeof part === 'string' ? { count: 1, length: part.length } : measure(part.input);
      bytes += isRepeated ? length / count : length;
    }
    if (isRepeated) for (const input of new Set(templates.flatMap(inputsOf))) bytes *= measure(input).count;
    return { path, bytes };
  });
}

/** A quick answer for the usual source, in which nothing is repeated and the defaults are short. */
export function isPlainlyWithin(
  limit: number,
  values: readonly SourceValue[],
  inputs: Readonly<Record<string, Input>> | undefined,
): boolean {
  let bytes = 0;
  for (const value of values) {
    bytes += BYTES_PER_VALUE + value.text.length;
    for (const name of value.inputs) {
      const input = own(inputs, name);
      if (input?.multiple) return false;
      bytes += input?.default?.length ?? 0;
    }
  }
  return bytes <= limit;
}

export function totalBytes(sizes: readonly FilledSize[]): number {
  return sizes.reduce((sum, { bytes }) => sum + bytes, 0);
}
