import { isObject, type JsonObject, own } from '../../core/json.ts';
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
  vscode: new RegExp(BRACED, 'g'),
  bare: new RegExp(String.raw`${BRACED}|\$(?<bare>[A-Za-z_]\w*)`, 'g'),
  opencode: /\{(?<kind>env|file):(?<name>[^{}]+)\}/g,
  continue: /\$\{\{ *(?<kind>secrets|inputs)\.(?<name>[^{} ]+) *\}\}/g,
  none: /(?!)/g,
};

/** What editors and shells fill in by themselves. */
const BUILT_IN: Record<string, Template> = {
  workspaceFolder: [{ input: 'workspaceFolder' }],
  workspaceRoot: [{ input: 'workspaceFolder' }],
  CLAUDE_PROJECT_DIR: [{ input: 'workspaceFolder' }],
  userHome: [{ input: 'userHome' }],
  HOME: [{ input: 'userHome' }],
  USERPROFILE: [{ input: 'userHome' }],
  // Windows takes a slash too.
  '/': ['/'],
  pathSeparator: ['/'],
};

export interface Dialect {
  syntax: keyof typeof SYNTAX;
  /** VS Code's `inputs`, by id. */
  prompts: ReadonlyMap<string, JsonObject>;
}

/** A client's value as an entry spells it. Each reference becomes an input, which is a secret if `isSecret`. */
export function readValue(text: string, place: Place, dialect: Dialect, draft: Draft, isSecret = false): string {
  const secret = isSecret || undefined;
  const isVariableValue = /^env(ironment|s)?$/.test(String(place.path.at(-2)));
  // Nobody's key is the text ${KEY}, whatever their client makes of it.
  const syntax = dialect.syntax === 'none' && isSecret ? 'common' : dialect.syntax;
  if (syntax === 'none' && text.includes('${'))
    draft.infer(place, 'this client fills in no "${…}", so it stays as text');
  const parts = readPlaceholders(text, SYNTAX[syntax], ({ 0: whole, groups = {} }): Template => {
    const { kind, bare, name = bare ?? '', fallback } = groups;
    if (kind === 'input') {
      const prompt = dialect.prompts.get(name);
      if (prompt) return [draft.declare(promptName(draft.id, name), inputOf(prompt), place)];
      const hint = didYouMean(name, dialect.prompts.keys()) ?? 'declare it under "inputs"';
      draft.report(finding(formatRules.unknownPlaceholder, place, `${whole} names no input`, { hint }));
      return [whole];
    }
    const isVariable = kind === undefined || kind === 'env';
    const builtIn = isVariable && own(BUILT_IN, name);
    if (builtIn) return builtIn;
    if (kind === 'env' || kind === 'secrets' || (isVariable && isInputName(name))) {
      // Unset, it leaves an empty text in a longer value, and as the whole of a variable it is as good as left out.
      const isOptional = fallback === '' && (isSecret || (whole === text && isVariableValue));
      const input = {
        secret: secret ?? (kind === 'secrets' || undefined),
        default: isOptional ? undefined : fallback,
        required: fallback === undefined,
        from_env: fallback !== undefined || name === 'PATH' || (kind === 'env' && dialect.syntax === 'vscode'),
      };
      const reference = draft.declare(variableName(draft.id, name), input, place);
      if (reference.input !== name) draft.infer(place, `${name} is now read from the variable ${reference.input}`);
      if (name.startsWith('CLAUDE_PLUGIN_'))
        draft.infer(place, `only a plugin is given ${name}, so users have to set it`);
      return [reference];
    }
    // Such as ${config:python.path} or {file:~/token}, which only the client can work out.
    const reference = draft.declare(derivedName(draft.id, name), { secret, default: fallback }, place);
    draft.infer(place, `${whole.replace(/:-.*\}$/s, '}')} becomes the input ${reference.input}`);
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
