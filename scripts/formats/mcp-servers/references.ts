import { isObject, type JsonObject } from '../../core/json.ts';
import { didYouMean } from '../../core/suggest.ts';
import { finding, type Place } from '../../documents/finding.ts';
import type { Template } from '../../model/template.ts';
import { isInputName } from '../../model/template.ts';
import type { Input } from '../../model/types.generated.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import type { Draft } from '../draft.ts';
import { derivedName, variableName } from '../inputs.ts';
import { readPlaceholders } from '../placeholders.ts';

const BRACED = String.raw`\$\{(?:(?<kind>env|input|config|command):(?!-))?(?<name>[^{}]+?)(?::-(?<fallback>[^{}]*))?\}`;

/** How each family of clients refers to a value. */
const SYNTAX = {
  common: new RegExp(BRACED, 'g'),
  gemini: new RegExp(String.raw`${BRACED}|\$(?<bare>[A-Za-z_]\w*)`, 'g'),
  opencode: /\{(?<kind>env|file):(?<name>[^{}]+)\}/g,
};

export interface Dialect {
  syntax: keyof typeof SYNTAX;
  /** VS Code's `inputs`, by id. */
  prompts: ReadonlyMap<string, JsonObject>;
}

/** A client's value as an entry spells it. Each reference becomes an input, which is a secret if `isSecret`. */
export function readValue(text: string, place: Place, dialect: Dialect, draft: Draft, isSecret = false): string {
  const secret = isSecret || undefined;
  const parts = readPlaceholders(text, SYNTAX[dialect.syntax], ({ 0: whole, groups = {} }): Template => {
    const { kind, bare, name = bare ?? '', fallback } = groups;
    if (kind === 'input') {
      const prompt = dialect.prompts.get(name);
      if (prompt) return [draft.declare(promptName(draft.id, name), inputOf(prompt), place)];
      const hint = didYouMean(name, dialect.prompts.keys()) ?? 'declare it under "inputs"';
      draft.report(finding(formatRules.unknownPlaceholder, place, `${whole} names no input`, { hint }));
      return [whole];
    }
    if (kind === 'env' || (kind === undefined && isInputName(name))) {
      const input = { secret, default: fallback, required: fallback === undefined };
      return [draft.declare(variableName(draft.id, name), input, place)];
    }
    // Such as ${workspaceFolder} or {file:~/token}, which only the client can work out.
    const reference = draft.declare(derivedName(draft.id, name), { secret, default: fallback }, place);
    draft.infer(place, `${whole} becomes the input ${reference.input}`);
    return [reference];
  });
  return draft.value(parts, place);
}

function promptName(id: string, promptId: string): string {
  // `config` writes the prompt for an input as <server id>.<NAME>.
  return variableName(id, promptId.startsWith(`${id}.`) ? promptId.slice(id.length + 1) : promptId);
}

function inputOf({ description, password, default: fallback, options }: JsonObject): Input {
  const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
  const choices = Array.isArray(options) ? options.map((option) => text(isObject(option) ? option.value : option)) : [];
  return {
    description: text(description),
    secret: password === true || undefined,
    default: text(fallback),
    choices: choices.filter((choice) => choice !== undefined),
  };
}
