import { own, setOwn } from '../../core/json.ts';
import { didYouMean } from '../../core/suggest.ts';
import { fileRules } from '../../documents/file-rules.ts';
import { finding, type Place } from '../../documents/finding.ts';
import { type Checked, partOf } from '../../documents/shape.ts';
import type { Template } from '../../model/template.ts';
import { isInputName, templateOf } from '../../model/template.ts';
import type { Argument, Input } from '../../model/types.generated.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import { isPlaceholder } from '../../secrets/placeholders.ts';
import type { Draft } from '../draft.ts';
import { derivedName, variableName } from '../inputs.ts';
import { readPlaceholders } from '../placeholders.ts';
import { PLACEHOLDER } from './names.ts';
import type { NamedValue, OfficialArgument, Variable } from './types.generated.ts';

// Publishers write ${name} too, by habit.
const VARIABLE = new RegExp(String.raw`\$?${PLACEHOLDER.source}`, 'g');
const FLAG = /^-{0,2}[^\s=<>$-][^\s=<>$]*$/;

type Variables = Checked<Record<string, Variable> | undefined>;
type Item = Checked<Partial<OfficialArgument>>;
type Kind = 'header' | 'address' | 'other';

function itemsOf<T>(parent: Checked<object>, list: string): Checked<T>[] {
  const items = partOf<unknown[] | undefined>(parent, list).value ?? [];
  return items.map((_, index) => partOf<T>(parent, list, index));
}

function inputOf(stated: Variable, multiple?: boolean): Input {
  // A value that is marked as no secret and is published as a default is not one, whatever its name.
  const isPlain = stated.format === 'boolean' || (stated.isSecret === false && stated.default !== undefined);
  return {
    description: stated.description,
    secret: stated.isSecret || (isPlain ? false : undefined),
    required: stated.isRequired ?? false,
    default: stated.default,
    choices: stated.choices,
    example: stated.placeholder,
    multiple,
  };
}

/** Reads the values of one package or remote, and declares the inputs that they need. */
export class ValueReader {
  readonly #draft: Draft;
  readonly #shared: Variables;
  /** The values of variables, arguments and environment variables so far, which other values may name. */
  readonly #named = new Map<string, Template>();

  /** `shared` are the variables of the transport. */
  constructor(draft: Draft, shared: Variables) {
    this.#draft = draft;
    this.#shared = shared;
  }

  address(transport: Checked<{ url?: string }>): string {
    const place = transport.at('url');
    const item = { ...transport, value: { isRequired: true } };
    return this.#draft.value(this.#draft.require(this.#fill(transport.value.url ?? '', place, item, 'address')), place);
  }

  headers(remote: Checked<object>): Record<string, string> {
    return this.#map(itemsOf<NamedValue>(remote, 'headers'), (header) => {
      const { name, value, default: fallback, isSecret } = header.value;
      if (value) return this.#given(header, () => derivedName(this.#draft.id, name), 'header');
      const isPlain = fallback !== undefined && !isSecret;
      const input = { ...inputOf(header.value), ...(!isPlain && { secret: true }) };
      const reference = this.#draft.declare(derivedName(this.#draft.id, name), input, header.at());
      if (!isPlain) {
        const hint = `the user supplies all of it, as the secret input ${reference.input}`;
        this.#draft.report(
          finding(formatRules.headerWithoutValue, header.at('name'), `the header ${name} has no value`, { hint }),
        );
      }
      return [reference];
    });
  }

  environment(parent: Checked<object>): Record<string, string> {
    return this.#map(itemsOf<NamedValue>(parent, 'environmentVariables'), (variable) => {
      const template = this.#valueOf(variable, () => variableName(this.#draft.id, variable.value.name));
      this.#named.set(variable.value.name, template);
      return template;
    });
  }

  arguments(parent: Checked<object>, list: 'runtimeArguments' | 'packageArguments'): Argument[] {
    return itemsOf<OfficialArgument>(parent, list).flatMap((item, index): Argument[] => {
      const { type, value, valueHint, default: fallback, name } = item.value;
      if (type === 'named') return this.#option(item, list === 'runtimeArguments');
      if (value === undefined && valueHint === undefined) {
        const message = 'a positional argument needs "value" or "valueHint"';
        const found = finding(fileRules.missingField, item.at(), message);
        if (name === undefined && fallback === undefined) this.#draft.report(found);
        else this.#draft.reportRecoverable(found);
      }
      return [this.#argument(item, valueHint ?? name ?? `argument_${index + 1}`)];
    });
  }

  #option(item: Item, isForLauncher: boolean): Argument[] {
    const { type: _type, name = '', isRequired, ...stated } = item.value;
    if (!FLAG.test(name)) {
      const message = name ? 'the name of an argument must be a flag alone' : 'a named argument needs "name"';
      this.#draft.report(
        finding(fileRules.invalidValue, item.at('name'), message, { hint: 'its value goes in "value"' }),
      );
      return [];
    }
    const flag = name.startsWith('-') ? name : `${name.length === 1 ? '-' : '--'}${name}`;
    if (flag !== name) this.#draft.infer(item.at('name'), 'the name of an argument has no dashes, so they are added');
    const word = stated.valueHint ?? name.replace(/^-+/, '');

    if (stated.format === 'boolean' && /^(true|false)$/.test(stated.value ?? ''))
      return stated.value === 'true' ? [flag] : [];
    if (stated.format === 'boolean' && stated.value === undefined) {
      if (isRequired && stated.default === undefined && stated.valueHint === undefined) return [flag];
      const { input } = this.#draft.declare(this.#inputName(item, word), inputOf(item.value), item.at());
      return [{ when: input, args: [flag] }];
    }
    // Nothing says that it takes a value. A launcher's flags are often described, but a server's are not unless they do.
    const isBare = Object.keys(stated).every((key) => isForLauncher && key === 'description');
    return [isBare ? flag : [flag, this.#argument(item, word)]];
  }

  #inputName({ value }: Item, word: string): string {
    return (value.valueHint === undefined ? derivedName : variableName)(this.#draft.id, word);
  }

  #argument(item: Item, word: string): string {
    const template = this.#valueOf(item, () => this.#inputName(item, word));
    if (!this.#named.has(word)) this.#named.set(word, template);
    if (item.value.name) this.#named.set(item.value.name, template);
    return this.#draft.value(template, item.at('value'));
  }

  #map(items: Checked<NamedValue>[], read: (item: Checked<NamedValue>) => Template): Record<string, string> {
    const values: Record<string, string> = {};
    for (const item of items) {
      const { name } = item.value;
      if (name.trim() !== '') setOwn(values, name, this.#draft.value(read(item), item.at('value')));
      else
        this.#draft.reportRecoverable(
          finding(formatRules.nonstandard, item.at('name'), 'an item with no name is left out'),
        );
    }
    return values;
  }

  /** The item's own value, or else the input called `name`. */
  #valueOf(item: Item, name: () => string): Template {
    if (item.value.value !== undefined) return this.#given(item, name, 'other');
    return [this.#draft.declare(name(), inputOf(item.value, item.value.isRepeated), item.at())];
  }

  #given(item: Item, name: () => string, kind: Kind): Template {
    const { value: text = '', isSecret } = item.value;
    if (!isSecret || text.search(VARIABLE) >= 0) return this.#fill(text, item.at('value'), item, kind);
    const example = isPlaceholder(text) ? text : undefined;
    const reference = this.#draft.declare(name(), { ...inputOf(item.value), required: true, example }, item.at());
    const more = { hint: `it becomes the secret input ${reference.input}`, secret: example === undefined };
    this.#draft.report(finding(formatRules.nonstandard, item.at('value'), 'a secret has a fixed value', more));
    return [reference];
  }

  #fill(text: string, place: Place, item: Item, kind: Kind): Template {
    if (!text.includes('{')) return templateOf(text);
    const draft = this.#draft;
    const parent = item.value;
    const scopes: Variables[] = [{ ...partOf(item, 'variables'), value: parent.variables }, this.#shared];
    const isAlone = text.match(VARIABLE)?.length === 1;
    return readPlaceholders(text, VARIABLE, ([whole, name = '']) => {
      const scope = scopes.find(({ value }) => own(value, name));
      const variable = own(scope?.value, name);
      if (variable?.value !== undefined) return [whole.startsWith('$') ? '$' : '', variable.value];
      const known = variable ? undefined : this.#named.get(name);
      if (known) return known;

      // In NAME={x} and in the value of a variable, the environment's name is the one that users know.
      const owner = kind === 'other' && text === whole ? parent.name : /^(\w+)=/.exec(text.replace(whole, ''))?.[1];
      const isOwned = owner !== undefined && isInputName(owner) && text.replace(`${owner}=`, '') === whole;
      const keptName = variable && isInputName(name) ? name : isOwned && owner;
      const inputName = keptName || derivedName(draft.id, name);
      const { description, isSecret, isRequired } = parent;
      const inherited = { isRequired, ...(isAlone && { description, isSecret }), ...(text === whole && parent) };
      const input = inputOf({ ...inherited, ...variable }, parent.isRepeated);
      if (scope && variable) {
        const template = [draft.declare(inputName, input, scope.at(name))];
        this.#named.set(name, template);
        return template;
      }

      const declared = [...scopes.flatMap(({ value }) => Object.keys(value ?? {})), ...this.#named.keys()];
      const hint = didYouMean(name, declared) ?? 'declare it under "variables"';
      const found = finding(formatRules.unknownPlaceholder, place, `${whole} names no variable`, { hint });
      if (kind === 'address') draft.report(found);
      else draft.reportRecoverable(kind === 'header' ? { ...found, severity: 'warning' } : found);
      const guessed = {
        ...input,
        required: isRequired ?? kind === 'header',
        ...(kind === 'header' && { secret: true }),
      };
      return [draft.declare(inputName, guessed, item.at())];
    });
  }
}
