import { asList, compact, own } from '../../core/json.ts';
import { isOnByDefault, isRequired, mayBeUnset } from '../../model/launch/source-values.ts';
import { inputsOf, parseTemplate, renderTemplate } from '../../model/template.ts';
import type { Argument, Input } from '../../model/types.generated.ts';
import { isTakenForSecret } from '../inputs.ts';
import { Inexpressible, type Lose } from '../losses.ts';
import { PLACEHOLDER } from './names.ts';
import type { NamedValue, OfficialArgument, Variable } from './types.generated.ts';

const FLAG = /^--?[A-Za-z][\w.-]*$/;

type Value = Pick<NamedValue, 'isRequired' | 'isSecret' | 'variables'> & { value: string };

/** Writes the values of one server's sources. */
export class ValueWriter {
  readonly #inputs: Readonly<Record<string, Input>>;
  readonly #lose: Lose;

  constructor(inputs: Readonly<Record<string, Input>>, lose: Lose) {
    this.#inputs = inputs;
    this.#lose = lose;
  }

  /** A value with {NAME} for each reference, and the variables that explain them. */
  value(text: string): Value {
    const template = parseTemplate(text);
    const names = inputsOf(template);
    const variables = new Map(names.map((name) => [name, this.#variable(name)]));
    for (const part of template.filter((piece) => typeof piece === 'string')) {
      // There is no escape for literal braces, but a variable may have them as its fixed value.
      for (const [whole, name = ''] of part.matchAll(PLACEHOLDER)) {
        if (names.includes(name)) throw new Inexpressible(`the literal text ${whole} would be read as an input`);
        variables.set(name, { value: whole });
      }
    }
    const inputs = names.map((name) => own(this.#inputs, name));
    return compact({
      value: renderTemplate(template, (name) => `{${name}}`),
      isRequired: (inputs.some(isRequired) && !inputs.some(mayBeUnset)) || undefined,
      isSecret: inputs.some((input) => input?.secret) || undefined,
      variables: Object.fromEntries(variables),
    });
  }

  headers(record: Readonly<Record<string, string>> = {}): NamedValue[] {
    return Object.entries(record).map(([name, text]) => ({ name, ...this.#singleValue(text) }));
  }

  environment(record: Readonly<Record<string, string>> = {}): NamedValue[] {
    return Object.entries(record).map(([name, text]) => {
      const { value, variables } = this.#singleValue(text);
      return { name, ...(value === `{${name}}` && text !== value ? variables?.[name] : this.value(text)) };
    });
  }

  arguments(list: readonly Argument[] = []): OfficialArgument[] {
    return list.flatMap((item) =>
      typeof item === 'string' || Array.isArray(item) ? this.#group(asList(item)) : this.#switch(item.when, item.args),
    );
  }

  #singleValue(text: string): Value {
    for (const name of this.#namesIn([text]).filter((input) => own(this.#inputs, input)?.multiple)) {
      this.#lose(`the input ${name} takes only one value`);
    }
    return this.value(text);
  }

  #group(words: readonly string[]): OfficialArgument[] {
    const names = this.#namesIn(words);
    const isRepeated = names.some((name) => own(this.#inputs, name)?.multiple) || undefined;
    const [first = '', second = ''] = words;
    if (words.length === 1) return [compact({ type: 'positional', ...this.value(first), isRepeated })];
    if (words.length === 2 && FLAG.test(first)) {
      return [compact({ type: 'named', name: first, ...this.value(second), isRepeated })];
    }
    const optional = names.find((name) => mayBeUnset(own(this.#inputs, name)));
    if (optional === undefined) return words.map((word) => ({ type: 'positional', ...this.#singleValue(word) }));
    this.#lose(`the group of arguments that uses the optional input ${optional} is left out`);
    return [];
  }

  #switch(name: string, words: readonly string[]): OfficialArgument[] {
    const input = own(this.#inputs, name);
    const [flag = ''] = words;
    if (words.length === 1 && FLAG.test(flag)) {
      return [{ type: 'named', name: flag, valueHint: name, format: 'boolean', ...this.#variable(name) }];
    }
    const isOn = isOnByDefault(input);
    this.#lose(`the switch ${name} is fixed ${isOn ? 'on' : 'off'}`);
    return isOn ? this.#group(words) : [];
  }

  #namesIn(words: readonly string[]): string[] {
    return words.flatMap((word) => inputsOf(parseTemplate(word)));
  }

  #variable(name: string): Variable {
    const input = own(this.#inputs, name) ?? {};
    return compact({
      description: input.description,
      isRequired: isRequired(input),
      // A reader goes by the name unless it is told otherwise.
      isSecret: input.secret || (isTakenForSecret(name, input.default) ? false : undefined),
      default: input.default,
      choices: input.choices,
      placeholder: input.example,
    });
  }
}
