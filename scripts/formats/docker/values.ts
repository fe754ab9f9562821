import { compact } from '../../core/json.ts';
import { didYouMean } from '../../core/suggest.ts';
import { finding, keyOf, type Place } from '../../documents/finding.ts';
import { type Checked, partOf } from '../../documents/shape.ts';
import type { Template } from '../../model/template.ts';
import type { Input } from '../../model/types.generated.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import type { Draft } from '../draft.ts';
import { derivedName, variableName } from '../inputs.ts';
import { readPlaceholders } from '../placeholders.ts';
import { type Parameters, readParameters } from './parameters.ts';
import { EXPRESSION, parseExpression } from './template.ts';
import type { DockerServer } from './types.generated.ts';

const EXPRESSION_OR_VARIABLE = new RegExp(String.raw`${EXPRESSION.source}|\$\{([^{}]*)\}`, 'g');
const HOME = /^\$(HOME|\{HOME\})(?=\/|$)/;

/** Reads the templates of one entry against its parameters and secrets, and declares the inputs that they use. */
export class ValueReader {
  readonly #server: Checked<Partial<DockerServer>>;
  readonly #draft: Draft;
  readonly #parameters: Parameters;
  /** The input that each parameter has become. */
  readonly #names = new Map<string, string>();
  readonly #usedSecrets = new Set<string>();

  constructor(server: Checked<Partial<DockerServer>>, draft: Draft) {
    this.#server = server;
    this.#draft = draft;
    this.#parameters = readParameters(partOf(server, 'config', 'parameters'), draft);
  }

  value(text: string, place: Place): string {
    const parts = readPlaceholders(text, EXPRESSION, ([, inner = '']) => this.#expression(inner, place));
    return this.#draft.value(parts, place);
  }

  /** The default of a volume's host side may start with $HOME, which an entry spells ~. */
  volume(text: string, place: Place): string {
    const [, inner = ''] = /^\{\{([^{}]*)\}\}/.exec(text) ?? [];
    const path = parseExpression(inner).name.slice(`${this.#server.value.name}.`.length);
    const input = this.#parameters.byPath.get(path)?.input;
    if (input?.default && !this.#names.has(path)) input.default = input.default.replace(HOME, '~');
    return this.value(text, place);
  }

  /** The value of an environment variable. One that is just a parameter gives the input its own name. */
  variable(name: string, text: string | undefined, stated: Input, place: Place): string {
    const wanted = variableName(this.#draft.id, name);
    if (text === undefined)
      return this.#draft.value([this.#draft.declare(wanted, { ...stated, required: false }, place)], place);
    const [, inner] = /^\{\{([^{}]*)\}\}$/.exec(text) ?? [];
    return inner === undefined
      ? this.value(text, place)
      : this.#draft.value(this.#expression(inner, place, wanted, stated), place);
  }

  /** A remote's address or header, where ${NAME} is one of the secrets. */
  remoteValue(text: string, place: Place): string {
    const parts = readPlaceholders(text, EXPRESSION_OR_VARIABLE, ([whole, inner, name = '']) => {
      const template = inner === undefined ? this.secret(name) : this.#expression(inner, place);
      if (template) return template;
      const { config, oauth } = this.#server.value;
      if (oauth?.some(({ env }) => env === name)) {
        return [this.#draft.declare(variableName(this.#draft.id, name), { secret: true }, place)];
      }
      const hint =
        didYouMean(name, config?.secrets?.map(({ env }) => env) ?? []) ?? 'declare it under "config.secrets"';
      return this.#unknown(place, `${whole} names no declared secret`, hint);
    });
    return this.#draft.value(parts, place);
  }

  /** The input for the secret that arrives in the variable `env`. */
  secret(env: string): Template | undefined {
    const { name: server, config } = this.#server.value;
    const index = config?.secrets?.findIndex((secret) => secret.env === env) ?? -1;
    const secret = config?.secrets?.[index];
    if (!secret) return undefined;
    this.#usedSecrets.add(env);
    const isAlternative = [...this.#parameters.alternatives].some((group) =>
      secret.name.startsWith(`${server}.${group}.`),
    );
    const { description, example, required = !isAlternative } = secret;
    const input = { description, secret: true, required, example: example?.toString() };
    return [this.#draft.declare(variableName(this.#draft.id, env), input, this.#server.at('config', 'secrets', index))];
  }

  reportUnused(): void {
    const { value, at } = this.#server;
    for (const [path, { place }] of this.#parameters.byPath) if (!this.#names.has(path)) this.#draft.drop(keyOf(place));
    for (const [index, { env }] of value.config?.secrets?.entries() ?? []) {
      if (this.#usedSecrets.has(env)) continue;
      const place = at('config', 'secrets', index, 'env');
      this.#draft.report(finding(formatRules.unusedSecret, place, `no header uses the secret ${env}`));
      this.#draft.drop(at('config', 'secrets', index));
    }
  }

  #expression(text: string, place: Place, wanted?: string, stated: Input = {}): Template {
    const { name, fallback, expand, unsupported } = parseExpression(text);
    const prefix = `${this.#server.value.name}.`;
    const path = name.slice(prefix.length);
    const parameter = name.startsWith(prefix) ? this.#parameters.byPath.get(path) : undefined;
    if (!parameter) {
      const names = [...this.#parameters.byPath.keys()].map((known) => prefix + known);
      const advice = name.startsWith(prefix)
        ? 'declare it under "config.parameters.properties"'
        : `a template starts with "${prefix}"`;
      return this.#unknown(place, `{{${name}}} names no parameter`, didYouMean(name, names) ?? advice);
    }
    if (unsupported !== undefined) {
      const hint = 'the filters are volume, volume-target, mount_as:PATH, into and or:VALUE, which goes first';
      this.#draft.giveUp(place, `an entry has no equivalent for the filter "${unsupported}" here`, hint);
    }
    const input: Input = { ...stated, ...compact(parameter.input) };
    if (fallback !== undefined && input.default === undefined)
      Object.assign(input, { default: fallback, required: false });
    if (input.multiple && input.example !== undefined && input.default === undefined && !this.#names.has(path)) {
      this.#draft.infer(parameter.place, 'a default is a list, so it is kept as an example');
    }
    const inputName = this.#names.get(path) ?? wanted ?? derivedName(this.#draft.id, path);
    this.#names.set(path, inputName);
    return expand([this.#draft.declare(inputName, input, parameter.place)]);
  }

  #unknown(place: Place, message: string, hint: string): Template {
    // What it names may have been left out for a mistake of its own.
    const isEcho =
      this.#server.lost('config', 'parameters') || this.#server.lost('config', 'secrets') || this.#server.lost('name');
    if (!isEcho) this.#draft.report(finding(formatRules.unknownPlaceholder, place, message, { hint }));
    return [];
  }
}
