import { UsageError } from '../../core/errors.ts';
import { asList, own } from '../../core/json.ts';
import { listOf } from '../../core/words.ts';
import { inputsOf, parseTemplate, type Reference, type Template, templateOf } from '../template.ts';
import type { Argument, Input } from '../types.generated.ts';
import { type Folders, isFolderName } from './folders.ts';
import { filledSizes, totalBytes } from './launch-size.ts';
import { isRequired, type SourceValue } from './source-values.ts';
import { fillUrl } from './url.ts';

export type InputValues = Readonly<Record<string, string | readonly string[] | undefined>>;

/** Puts what is known of the inputs into a source's values. */
export class Binding {
  readonly #referenced = new Set<string>();
  /** The referenced inputs whose value decides which arguments there are. */
  readonly undecided = new Set<string>();
  /** An input's values, one reference to it, or nothing when it is unset. */
  readonly #bound = new Map<string, readonly (string | Reference)[]>();
  readonly #inputs: Readonly<Record<string, Input>>;
  readonly #listSeparator: string;

  constructor(
    inputs: Readonly<Record<string, Input>>,
    values: InputValues | undefined,
    byReference: readonly string[],
    listSeparator: string,
    folders?: Folders,
  ) {
    this.#inputs = inputs;
    this.#listSeparator = listSeparator;
    for (const [name, path] of Object.entries(folders ?? {})) this.#bound.set(name, [path]);
    for (const [name, input] of Object.entries(inputs)) {
      const given = asList(own(values, name)).filter((value) => value !== '');
      checkValues(name, input, given);
      if (given.length > 0) this.#bound.set(name, given);
      else if (isRequired(input) || byReference.includes(name)) this.#bound.set(name, [{ input: name }]);
      else this.#bound.set(name, defaultValues(input, listSeparator));
    }
  }

  /** Inputs that stayed references. */
  get referenced(): string[] {
    return [...this.#referenced].filter((name) => !isFolderName(name));
  }

  /** How large these values would become. */
  bytesOf(values: readonly SourceValue[]): number {
    const known = (name: string): string[] => this.#valuesOf(name).filter((value) => typeof value === 'string');
    return totalBytes(filledSizes(values, known));
  }

  /** One value, or undefined when it uses an unset input. Several values of an input are joined like PATH. */
  value(text: string): Template | undefined {
    const template = parseTemplate(text);
    if (this.#usesUnsetInput(template)) return undefined;
    return this.#fill(template, (name) => this.#joinedValueOf(name));
  }

  /** Like `value`, with each input's value encoded for its place in the URL. */
  url(text: string): Template | undefined {
    const template = parseTemplate(text);
    if (this.#usesUnsetInput(template)) return undefined;
    const filled = fillUrl(template, (name) => {
      const value = this.#joinedValueOf(name);
      if (typeof value !== 'string') return undefined;
      return { text: value, isSecret: own(this.#inputs, name)?.secret === true };
    });
    for (const name of inputsOf(filled)) this.#referenced.add(name);
    return filled;
  }

  /** The entries of a map that have a value. */
  map(record: Readonly<Record<string, string>> | undefined): Record<string, Template> {
    const filled = Object.entries(record ?? {}).map(([key, text]) => [key, this.value(text)] as const);
    return Object.fromEntries(filled.filter((entry): entry is [string, Template] => entry[1] !== undefined));
  }

  /** One copy of a group for each value of its inputs. An unset input gives no copy, and a `multiple` one several. */
  repeat(group: readonly Template[]): Template[][] {
    const names = [...new Set(group.flatMap(inputsOf))];
    if (names.some((name) => this.#valuesOf(name).length === 0)) return [];
    let picks = [new Map<string, string | Reference>()];
    for (const name of names.filter((other) => this.#valuesOf(other).length > 1)) {
      picks = picks.flatMap((pick) => this.#valuesOf(name).map((value) => new Map(pick).set(name, value)));
    }
    const copies = picks.map((pick) =>
      group.map((template) => this.#fill(template, (name) => pick.get(name) ?? this.#valuesOf(name)[0] ?? '')),
    );
    for (const name of copies.flat().flatMap(inputsOf)) if (own(this.#inputs, name)?.multiple) this.undecided.add(name);
    return copies;
  }

  arguments(list: readonly Argument[] | undefined): Template[] {
    return (list ?? []).flatMap((item) => {
      if (typeof item === 'string' || Array.isArray(item)) return this.repeat(asList(item).map(parseTemplate)).flat();
      return this.#isOn(item.when) ? this.repeat(item.args.map(parseTemplate)).flat() : [];
    });
  }

  usesSecret(text: string): boolean {
    return inputsOf(parseTemplate(text)).some((name) => own(this.#inputs, name)?.secret);
  }

  #isOn(name: string): boolean {
    const [value] = this.#valuesOf(name);
    if (typeof value !== 'object') return value !== undefined && value !== '' && value.toLowerCase() !== 'false';
    this.#referenced.add(name);
    this.undecided.add(name);
    return true;
  }

  #usesUnsetInput(template: Template): boolean {
    return inputsOf(template).some((name) => this.#valuesOf(name).length === 0);
  }

  #joinedValueOf(name: string): string | Reference {
    const values = this.#valuesOf(name);
    return values.find((value) => typeof value !== 'string') ?? values.join(this.#listSeparator);
  }

  #valuesOf(name: string): readonly (string | Reference)[] {
    return this.#bound.get(name) ?? [{ input: name }];
  }

  #fill(template: Template, pick: (name: string) => string | Reference): Template {
    const filled = templateOf(...template.map((part) => (typeof part === 'string' ? part : pick(part.input))));
    for (const name of inputsOf(filled)) this.#referenced.add(name);
    return filled;
  }
}

/** What an input is when nobody sets it. */
export function defaultValues(input: Input | undefined, listSeparator: string): string[] {
  if (input?.default === undefined) return [];
  return input.multiple ? input.default.split(listSeparator).filter(Boolean) : [input.default];
}

function checkValues(name: string, input: Input, given: readonly string[]): void {
  if (given.length > 1 && !input.multiple) throw new UsageError(`${name} takes one value, but got ${given.length}`);
  const { choices } = input;
  if (choices && given.some((value) => !choices.includes(value))) {
    throw new UsageError(`${name} must be ${listOf(choices, 'or')}`);
  }
}
