import { compact, mapValues, type Path, withValues } from '../core/json.ts';
import { textAt, withoutOverlaps } from '../core/span.ts';
import {
  credentialsIn,
  inputsWithCredentialDefault,
  type NamedValue,
  namedValues,
  revealingChoices,
} from '../model/credentials.ts';
import { isAddress } from '../model/launch/source-problems.ts';
import { valuesOf } from '../model/launch/source-values.ts';
import type { Entry } from '../model/registry.ts';
import { formatTemplate, parseTemplate, type Template } from '../model/template.ts';
import type { Input } from '../model/types.generated.ts';
import type { CredentialSpan } from '../secrets/credentials.ts';
import { findDoubtful } from '../secrets/doubtful.ts';
import { findTokens } from '../secrets/tokens.ts';
import { derivedName, variableName } from './inputs.ts';

/** A credential that was written out in an entry. */
export interface Credential {
  /** In the entry. */
  path: Path;
  value: string;
  /** The secret input that takes its place. */
  input: string;
}

/** The entry with a secret input in place of each literal credential, and with no default or choices for a secret.
 * In someone's own file, whatever may be a credential counts. */
export function liftCredentials(
  id: string,
  original: Entry,
  isPersonal = false,
): { entry: Entry; credentials: Credential[] } {
  const credentials: Credential[] = [];
  const sources = original.sources ?? [];
  const valuesBySource = sources.map((source) => namedValues(valuesOf(source)));
  const unmarked = inputsWithCredentialDefault(original.inputs, valuesBySource.flat());
  const isDoubtful = (text: string, name: string): boolean => isPersonal && findDoubtful(text, name, false).length > 0;
  const inputs = mapValues(original.inputs ?? {}, (given, name): Input => {
    const input = { ...given };
    const value = input.default;
    if (
      value !== undefined &&
      (input.secret || unmarked.includes(name) || findTokens(value).length > 0 || isDoubtful(value, name))
    ) {
      credentials.push({ path: ['inputs', name, 'default'], value, input: name });
      input.secret = true;
      delete input.default;
      if (input.from_env) input.required = false;
    }
    if (input.choices?.some((choice) => isDoubtful(choice, name))) input.secret = true;
    for (const index of revealingChoices(input)) {
      credentials.push({ path: ['inputs', name, 'choices', index], value: given.choices?.[index] ?? '', input: name });
      delete input.choices;
    }
    return input;
  });

  const lifted = new Map<string, string>();
  const inputFor = (wanted: string, value: string, count = 1): string => {
    const name = count === 1 ? wanted : `${wanted}_${count}`;
    if (Object.hasOwn(inputs, name) && lifted.get(name) !== value) return inputFor(wanted, value, count + 1);
    lifted.set(name, value);
    inputs[name] = { secret: true };
    return name;
  };

  const changes: { path: Path; value: string }[] = [];
  for (const [index, values] of valuesBySource.entries()) {
    for (const value of values) {
      const found = credentials.length;
      const parts: Template = [];
      for (const part of parseTemplate(value.text)) {
        if (typeof part !== 'string') {
          parts.push(part);
          continue;
        }
        let done = 0;
        for (const span of spansToLift(part, value, id, isPersonal)) {
          const secret = textAt(part, span);
          const input = inputFor(span.name, secret);
          credentials.push({ path: ['sources', index, ...value.path], value: secret, input });
          parts.push(part.slice(done, span.offset).replace(/\$+$/, ''), { input });
          done = span.offset + span.length;
        }
        parts.push(part.slice(done));
      }
      if (credentials.length > found) changes.push({ path: [index, ...value.path], value: formatTemplate(parts) });
    }
  }
  const withInputs = changes.length > 0 ? withValues(sources, changes) : sources;
  return { entry: compact({ ...original, inputs, sources: withInputs }), credentials };
}

/** What to replace in one literal part of a value, each with the name for its input. */
function spansToLift(part: string, value: NamedValue, id: string, isPersonal: boolean): CredentialSpan[] {
  const [field, key] = value.path;
  const isPath =
    field === 'command' || field === 'cwd' || (value.text.startsWith('${') && part.startsWith('/') && field !== 'url');
  // An address with no scheme is a mistake, which an input in its place would hide.
  const isBroken = (): boolean => field === 'url' && !isAddress(value.text);
  const doubtful = isPersonal && !isPath && !isBroken() ? findDoubtful(part, value.name, field === 'headers') : [];
  const spans = withoutOverlaps([...credentialsIn(part, value), ...doubtful]);
  // One variable to set is easier than a password inside a connection string.
  if (field === 'env' && value.inputs.length === 0 && spans.length > 0) {
    return [{ offset: 0, length: part.length, name: variableName(id, String(key)) }];
  }
  return spans.map((span) => ({ ...span, name: derivedName(id, span.name.replace(/^x-/i, '')) }));
}
