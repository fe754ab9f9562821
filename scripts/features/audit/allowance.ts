import { join } from 'node:path';
import { asList, own } from '../../core/json.ts';
import { currentFolders, isFolderName } from '../../model/launch/folders.ts';
import { isRelativePath } from '../../model/launch/local-paths.ts';
import { isRequired, mayBeUnset } from '../../model/launch/source-values.ts';
import { inputsOf, parseTemplate, renderTemplate, type Template, templateOf } from '../../model/template.ts';
import type { Argument, Input } from '../../model/types.generated.ts';

/** In a client's text, these stand for a reference to a variable, and to each of the folders. */
const MARKS = { variable: '\0', workspaceFolder: '\u0001', userHome: '\u0002' };

/** What a free value may not hold, so that it stays in its place. */
type Limit = (before: string) => RegExp | undefined;

const NO_LIMIT: Limit = () => undefined;
/** A value in the place of a plain argument that starts with a dash is an option. */
const NO_OPTION: Limit = (before) => (before === '' ? /^-/ : undefined);
const IN_ADDRESS: Limit = (before) => {
  if (before === '') return undefined;
  if (before.includes('?')) return /[&#]/;
  return /\/\/.*\//.test(before) ? /[?#]|(^|\/)\.\.(\/|$)/ : /[/?#\\]/;
};

/** Which texts an entry's values can become, given its inputs. Both are spelt as in an entry. */
export class Allowance {
  readonly #inputs: Readonly<Record<string, Input>>;
  readonly #root: string | undefined;

  constructor(inputs: Readonly<Record<string, Input>>, root: string | undefined) {
    this.#inputs = inputs;
    this.#root = root;
  }

  address(allowed: string, actual: string): boolean {
    const plain = (url: string): string =>
      url.replace(/^\w+:\/\/[\w.:-]+(?=[/?]|$)/, (origin) => origin.toLowerCase()).replace(/\/(?=\?|$)/, '');
    return this.#fits(parseTemplate(plain(allowed)), plain(actual), IN_ADDRESS);
  }

  /** A relative one is the registry's, so `config` writes it in full. */
  path(allowed: string, actual: string): boolean {
    const inRegistry = this.#root !== undefined && isRelativePath(allowed) && join(this.#root, allowed) === actual;
    return inRegistry || this.word(allowed, actual);
  }

  word(allowed: string, actual: string, limit = NO_LIMIT): boolean {
    const fromHome = allowed.replace(/(?<=^|:)~(?=[/:]|$)/g, () => '${userHome}');
    return this.#fits(parseTemplate(fromHome), actual, limit);
  }

  list(allowed: readonly Argument[], actual: readonly string[]): boolean {
    let positions = new Set([0]);
    let previous = '';
    for (const item of allowed) {
      const isSwitch = typeof item === 'object' && !Array.isArray(item);
      const group = isSwitch ? item.args : [...asList(item)];
      const inputs = group.flatMap((text) => inputsOf(parseTemplate(text))).map((name) => own(this.#inputs, name));
      const mayBeAbsent =
        isSwitch || inputs.some((input) => mayBeUnset(input) || (input?.multiple && input.default === ''));
      const fitsAt = (start: number): boolean =>
        group.every((text, index) => {
          const followsOption = (group[index - 1] ?? previous).startsWith('-');
          const word = actual[start + index];
          return word !== undefined && this.word(text, word, followsOption ? NO_LIMIT : NO_OPTION);
        });
      const after = new Set(mayBeAbsent ? positions : []);
      // A set visits what is added to it meanwhile, which repeats the group.
      const starts = new Set(positions);
      for (const start of starts) {
        if (!fitsAt(start)) continue;
        after.add(start + group.length);
        if (inputs.some((input) => input?.multiple)) starts.add(start + group.length);
      }
      positions = after;
      previous = group.at(-1) ?? '';
    }
    return positions.has(actual.length);
  }

  /** The names of the variables or headers that are extra, missing, or have a value that is not allowed. */
  strayNames(allowed: Readonly<Record<string, string>>, actual: Readonly<Record<string, string>>): string[] {
    return [...new Set([...Object.keys(allowed), ...Object.keys(actual)])].filter((name) => {
      const [pattern, text] = [own(allowed, name), own(actual, name)];
      if (pattern === undefined) return true;
      if (text !== undefined) return !this.word(pattern, text);
      // What the user has to supply may reach it from their environment.
      const inputs = inputsOf(parseTemplate(pattern)).flatMap((input) => own(this.#inputs, input) ?? []);
      return !inputs.some((input) => mayBeUnset(input) || isRequired(input));
    });
  }

  #fits(allowed: Template, actual: string, limit: Limit): boolean {
    const text = renderTemplate(parseTemplate(actual), (name) => (isFolderName(name) ? MARKS[name] : MARKS.variable));
    let positions = [0];
    for (const [index, part] of allowed.entries()) {
      const options = typeof part === 'string' ? [part] : this.#optionsOf(part.input);
      const forbidden = limit(renderTemplate(templateOf(...allowed.slice(0, index)), () => 'x'));
      const ends = new Set<number>();
      for (const start of positions) {
        if (options) {
          for (const option of options) if (text.startsWith(option, start)) ends.add(start + option.length);
          continue;
        }
        const stop = forbidden?.exec(text.slice(start))?.index ?? text.length - start;
        for (let length = 0; length <= stop; length++) ends.add(start + length);
      }
      positions = [...ends];
    }
    return positions.includes(text.length);
  }

  /** Undefined when it may be anything. */
  #optionsOf(name: string): string[] | undefined {
    if (isFolderName(name)) return [MARKS[name], currentFolders()[name], name === 'userHome' ? '~' : '.'];
    const { choices, multiple } = own(this.#inputs, name) ?? {};
    if (!choices) return undefined;
    const joined = multiple ? choices.flatMap((a) => choices.flatMap((b) => [`${a}:${b}`, `${a};${b}`])) : [];
    return [MARKS.variable, ...choices, ...choices.map(encodeURIComponent), ...joined];
  }
}
