import { compact, mapValues, type Path, valueAt } from '../core/json.ts';
import type { Span } from '../documents/finding.ts';
import { type SourceValue, valuesOf } from '../model/launch/source-values.ts';
import type { Entry } from '../model/registry.ts';
import { formatTemplate, parseTemplate, type Template } from '../model/template.ts';
import type { Input, Source } from '../model/types.generated.ts';
import { isCredential, isSwitchOrScheme, looksRandom } from '../secrets/names.ts';
import { findTokens } from '../secrets/tokens.ts';
import { derivedName, variableName } from './inputs.ts';

const SCHEME = /^(Bearer|Basic|Token) +/i;
// name=value as in an option, a query or a connection string, and "name": "value" as in a header or JSON.
const ASSIGNMENT =
  /(?<![\w.-])([\w.-]+)(?:=["']?|["']:\s*["']|:\s+|(?<=Authorization|Key|Token):)(?:(?:Bearer|Basic|Token) +)?([^\s"'&;]+)/dgi;
// An option and its value inside one word, as in the script of `sh -c`.
const SPACED_OPTION = /(?<!\S)(--?[\w-]+) +["']?([^\s"'&;|-][^\s"'&;|]*)/dg;
const URL_USER = /\bhttps?:\/\/([\w.~-]+)(?::[^\s/@]*)?@/dg;
const BEARER = /\bBearer +([\w.~+/=-]{8,})/dg;

/** A credential that was written out in an entry. */
export interface Credential {
  /** In the entry. */
  path: Path;
  value: string;
  /** The secret input that takes its place. */
  input: string;
}

interface Hit extends Span {
  /** What to call its input. */
  name: string;
}

/** The entry with a secret input in place of each literal credential, and with no default for a secret. */
export function liftCredentials(id: string, original: Entry): { entry: Entry; credentials: Credential[] } {
  const credentials: Credential[] = [];
  const inputs = mapValues(original.inputs ?? {}, (input, name): Input => {
    const { default: value, ...rest } = input;
    if (value === undefined || !(input.secret || findTokens(value).length > 0)) return input;
    credentials.push({ path: ['inputs', name, 'default'], value, input: name });
    return { ...rest, secret: true };
  });

  const lifted = new Map<string, string>();
  const inputFor = (wanted: string, value: string, count = 1): string => {
    const name = count === 1 ? wanted : `${wanted}_${count}`;
    if (Object.hasOwn(inputs, name) && lifted.get(name) !== value) return inputFor(wanted, value, count + 1);
    lifted.set(name, value);
    inputs[name] = { secret: true };
    return name;
  };

  const sources = structuredClone(original.sources ?? []);
  for (const [index, source] of sources.entries()) {
    const values = valuesOf(source).filter(({ path }) => path[0] !== 'volumes' && path.at(-1) !== 'when');
    for (const [position, value] of values.entries()) {
      const found = credentials.length;
      const parts = parseTemplate(value.text).flatMap((part): Template => {
        if (typeof part !== 'string') return [part];
        const pieces: Template = [];
        let done = 0;
        for (const { offset, length, name } of hitsIn(part, value, values[position - 1], id)) {
          if (offset < done) continue;
          const secret = part.slice(offset, offset + length);
          const input = inputFor(name, secret);
          credentials.push({ path: ['sources', index, ...value.path], value: secret, input });
          pieces.push(part.slice(done, offset).replace(/\$+$/, ''), { input });
          done = offset + length;
        }
        return [...pieces, part.slice(done)];
      });
      if (credentials.length > found) setAt(source, value.path, formatTemplate(parts));
    }
  }
  return { entry: compact({ ...original, inputs, sources }), credentials };
}

function hitsIn(text: string, { path, inputs }: SourceValue, before: SourceValue | undefined, id: string): Hit[] {
  const [field, key] = path.map(String) as [string, string?];
  const inner = innerHits(text, id);
  const whole = (name: string, offset = 0): Hit[] => [{ offset, length: text.length - offset, name }];
  if (inputs.length > 0 || isSwitchOrScheme(text)) return inner;
  // One variable to set is easier than a password inside a connection string.
  if (field === 'env' && key && (isCredential(key, text) || inner.length > 0)) return whole(variableName(id, key));
  if (field === 'headers' && key && isCredential(key, text)) {
    const scheme = SCHEME.exec(text)?.[0] ?? '';
    return whole(derivedName(id, scheme ? 'token' : key.replace(/^x-/i, '')), scheme.length);
  }
  const flag = before?.text ?? '';
  const isFlagValue = field.endsWith('args') && /^--?[\w-]+$/.test(flag) && !text.startsWith('-');
  return isFlagValue && isCredential(flag, text) ? whole(derivedName(id, flag)) : inner;
}

function innerHits(text: string, id: string): Hit[] {
  const hit = ([start, end]: [number, number] = [0, 0], word: string): Hit => ({
    offset: start,
    length: end - start,
    name: derivedName(id, word),
  });
  const assigned = [...text.matchAll(ASSIGNMENT), ...text.matchAll(SPACED_OPTION)].filter(
    // As a variable PWD is the working folder, but in a connection string it is the password.
    ({ 1: name = '', 2: value = '', index }) =>
      isCredential(name, value) || (/^pwd$/i.test(name) && text[index - 1] === ';'),
  );
  const users = [...text.matchAll(URL_USER)].filter(([, user = '']) => looksRandom(user));
  return [
    ...assigned.map((match) => hit(match.indices?.[2], match[1] ?? '')),
    ...[...text.matchAll(BEARER), ...users].map((match) => hit(match.indices?.[1], 'token')),
    ...findTokens(text).map(({ offset, length, kind }) =>
      hit([offset, offset + length], kind.includes('password') ? 'password' : 'token'),
    ),
  ].sort((a, b) => a.offset - b.offset);
}

function setAt(source: Source, path: Path, text: string): void {
  Object.assign(valueAt(source, path.slice(0, -1)) as object, { [String(path.at(-1))]: text });
}
