import { type JsonObject, own, type Path } from '../../core/json.ts';
import { escapeLiteral, parseTemplate, type Template } from '../template.ts';
import type { Input, Source } from '../types.generated.ts';
import { isArgument, type SourceValue, valuesOf } from './source-values.ts';
import { fillUrl } from './url.ts';

/** A value that the entry itself offers for an input: its default, or one of its choices. */
export interface Offer {
  input: string;
  text: string;
  /** From the input's declaration down to the value. */
  path: Path;
}

/** A source as it would run with some of the values on offer. */
interface Variant {
  /** It has the shape of the original, so paths hold. What only the user can supply is still a reference. */
  source: Source;
  values: SourceValue[];
  offers: ReadonlyMap<string, Offer>;
}

export interface Variants {
  /** Empty when the source uses no input with a default or choices. The first has the defaults. */
  list: Variant[];
  /** False when there are more combinations than the limit. */
  isComplete: boolean;
}

export const MAX_VARIANTS = 1000;
/** A long source gets fewer variants, so that the work for one source is bounded too. */
const MAX_CHARACTERS = 2_000_000;
const NONE: Variants = { list: [], isComplete: true };

/**
 * What a source could run, as far as its entry decides that. Inputs are combined only where they meet, in one value or
 * as a flag and its value; elsewhere each varies alone. Every switch counts as on.
 */
export function variantsOf(
  source: Source,
  inputs: Readonly<Record<string, Input>> | undefined,
  values: readonly SourceValue[] = valuesOf(source),
): Variants {
  const offers = new Map<string, Offer[]>();
  for (const value of values) {
    for (const name of value.inputs) {
      if (isSwitch(value) || offers.has(name)) continue;
      const offered = offersOf(name, own(inputs, name));
      if (offered.length > 0) offers.set(name, offered);
    }
  }
  if (offers.size === 0) return NONE;

  const limit = Math.min(MAX_VARIANTS, MAX_CHARACTERS / longestSize(values, offers));
  const list: Variant[] = [];
  for (const changes of departures(values, offers)) {
    if (list.length + 1 > limit) return { list, isComplete: false };
    const taken = new Map<string, Offer>();
    for (const [name, offered] of offers) taken.set(name, offered[0] as Offer);
    for (const offer of changes) taken.set(offer.input, offer);
    list.push(variantWith(source, values, taken));
  }
  return { list, isComplete: true };
}

/** Every form in which a source could run: its variants, or else itself. */
export function formsOf(
  source: Source,
  inputs: Readonly<Record<string, Input>> | undefined,
): Omit<Variant, 'offers'>[] {
  const values = valuesOf(source);
  const { list } = variantsOf(source, inputs, values);
  return list.length > 0 ? list : [{ source, values }];
}

/** Whether a source uses an input that has a default or choices. */
export function hasVariants(
  values: readonly SourceValue[],
  inputs: Readonly<Record<string, Input>> | undefined,
): boolean {
  return values.some((value) => !isSwitch(value) && value.inputs.some((name) => hasOffers(own(inputs, name))));
}

function isSwitch({ path }: SourceValue): boolean {
  return path.length === 3 && path[2] === 'when';
}

function hasOffers(input: Input | undefined): input is Input {
  if (!input || input.secret) return false;
  return defaultsOf(input).length > 0 || (input.choices?.some((text) => text !== '') ?? false);
}

function defaultsOf({ default: text, multiple }: Input): string[] {
  if (text === undefined) return [];
  return multiple ? partsOf(text) : [text];
}

function offersOf(name: string, input: Input | undefined): Offer[] {
  if (!hasOffers(input)) return [];
  const offers = new Map<string, Offer>();
  const add = (text: string, ...path: Path): void => {
    if (!offers.has(text)) offers.set(text, { input: name, text, path });
  };
  for (const text of defaultsOf(input)) add(text, 'default');
  // To choose "" is to give no value.
  for (const [index, text] of input.choices?.entries() ?? []) if (text !== '') add(text, 'choices', index);
  return [...offers.values()];
}

/** The values in the default of a `multiple` input, on any platform. A drive's colon separates nothing. */
function partsOf(list: string): string[] {
  return list.split(/;|(?<!(?:^|;)[A-Z]):/).filter(Boolean);
}

/** How many characters the longest variant could have. */
function longestSize(values: readonly SourceValue[], offers: ReadonlyMap<string, Offer[]>): number {
  const longest = new Map<string, number>();
  for (const [name, offered] of offers) {
    for (const { text } of offered) longest.set(name, Math.max(longest.get(name) ?? 0, text.length));
  }
  let size = 0;
  for (const { text, inputs } of values) {
    // A value costs some work even when it is short.
    size += Math.max(text.length, 20);
    for (const name of inputs) size += longest.get(name) ?? 0;
  }
  return size;
}

/** Each set of offers to take in place of the first ones, starting with none. */
function* departures(values: readonly SourceValue[], offers: ReadonlyMap<string, Offer[]>): Generator<Offer[]> {
  yield [];
  const varying = (names: string[]): string[] => names.filter((name) => (offers.get(name)?.length ?? 0) > 1);
  const mayBeFlag = new Set<string>();
  for (const [name, offered] of offers) if (offered.some(({ text }) => text.startsWith('-'))) mayBeFlag.add(name);

  const seen = new Set<string>();
  let flagInputs: string[] = [];
  for (const value of values) {
    if (isSwitch(value)) continue;
    const met = varying(isArgument(value) ? [...flagInputs, ...value.inputs] : value.inputs);
    const names = met.length > 1 ? [...new Set(met)].sort() : met;
    const isFlag = value.text.startsWith('-') || value.inputs.some((name) => mayBeFlag.has(name));
    flagInputs = isArgument(value) && isFlag ? value.inputs : [];
    if (names.length === 0 || seen.has(names.join())) continue;
    seen.add(names.join());
    yield* combinations(names.map((name) => offers.get(name) ?? []));
  }
}

/** Every way to take one offer from each list but for taking all the first ones, counted like an odometer. */
function* combinations(lists: readonly Offer[][]): Generator<Offer[]> {
  const count = lists.reduce((product, { length }) => product * length, 1);
  for (let number = 1; number < count; number++) {
    let rest = number;
    yield lists.map((list) => {
      const offer = list[rest % list.length] as Offer;
      rest = Math.floor(rest / list.length);
      return offer;
    });
  }
}

function variantWith(source: Source, values: readonly SourceValue[], offers: ReadonlyMap<string, Offer>): Variant {
  const filled = { ...source };
  const copied = new Set<unknown>();
  const filledValues = values.map((value) => {
    if (isSwitch(value) || !value.inputs.some((name) => offers.has(name))) return value;
    const { path } = value;
    const text = fill(value, offers);
    // Only what leads to a changed value is copied.
    let parent = filled as JsonObject;
    for (const step of path.slice(0, -1)) {
      const child = parent[step] as object;
      if (!copied.has(child)) parent[step] = Array.isArray(child) ? [...child] : { ...child };
      parent = parent[step] as JsonObject;
      copied.add(parent);
    }
    parent[String(path.at(-1))] = text;
    return { path, text, inputs: value.inputs.filter((name) => !offers.has(name)) };
  });
  return { source: filled, values: filledValues, offers };
}

function fill({ path, text }: SourceValue, offers: ReadonlyMap<string, Offer>): string {
  const template = parseTemplate(text);
  let parts: Template;
  if (path[0] === 'url' || path[0] === 'endpoint') {
    parts = fillUrl(template, (name) => {
      const offer = offers.get(name);
      return offer && { text: offer.text, isSecret: false };
    });
  } else {
    parts = template.map((part) => (typeof part === 'string' ? part : (offers.get(part.input)?.text ?? part)));
  }
  // Not formatTemplate, which refuses a value that ends in "$" before a reference.
  let filled = '';
  for (const part of parts) filled += typeof part === 'string' ? escapeLiteral(part) : `\${${part.input}}`;
  return filled;
}
