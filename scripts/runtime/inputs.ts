import { existsSync, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { RosterError } from '../core/errors.ts';
import { mapValues, own } from '../core/json.ts';
import { oneLine } from '../core/printable.ts';
import { listOf } from '../core/words.ts';
import { sourceProblems } from '../model/launch/source-problems.ts';
import { inputsUsedBy, isRequired } from '../model/launch/source-values.ts';
import { inputsOf, parseTemplate } from '../model/template.ts';
import type { Auth, Input, Source } from '../model/types.generated.ts';
import { readEnvFile } from './env-file.ts';
import type { Environment } from './process/start.ts';

interface ServerInputs {
  id: string;
  inputs?: Readonly<Record<string, Input>>;
  auth?: Auth | null;
}

/** Where values come from. The first of these that has one wins. */
export interface InputOrigins {
  /** From `parseSettings`. */
  set?: Readonly<Record<string, readonly string[]>>;
  env?: Environment;
  /** From `readEnvFile`. */
  file?: Environment;
}

export interface GatheredInputs {
  /** For `planLaunch`. An input that was not given is absent. */
  values: Record<string, string[]>;
  /** The required inputs that have no value. */
  missing: string[];
  /** The values to mask in anything that is printed. */
  secrets: string[];
}

/** The inputs that matter when a server is reached through this source. */
export function inputsNeeded(server: ServerInputs, source: Source): string[] {
  const clientSecret = source.type === 'remote' ? server.auth?.client_secret : undefined;
  return [...new Set([...inputsUsedBy(source), ...inputsOf(parseTemplate(clientSecret ?? ''))])];
}

export function gatherInputs(server: ServerInputs, source: Source, origins: InputOrigins): GatheredInputs {
  const gathered: GatheredInputs = { values: {}, missing: [], secrets: [] };
  for (const name of inputsNeeded(server, source)) {
    const input = own(server.inputs, name);
    const given = valuesOf(name, input, origins);
    if (input?.secret) gathered.secrets.push(...given);
    const mayBePath = isReadElsewhere(source, name) && !input?.secret && !input?.choices;
    if (given.length > 0) gathered.values[name] = mayBePath ? given.map(anchored) : given;
    else if (isRequired(input)) gathered.missing.push(name);
  }
  return gathered;
}

/** One error that names all the missing inputs and says what each is. */
export function missingInputsError(server: ServerInputs, missing: readonly string[], envFile?: string): RosterError {
  const explained = missing.flatMap((name) => {
    const description = own(server.inputs, name)?.description;
    return description ? [`\n  ${name}: ${oneLine(description)}`] : [];
  });
  const message = `${server.id} needs a value for ${listOf(missing)}${explained.join('')}`;
  const nearby = envFile === undefined ? inDotEnv(missing) : [];
  if (nearby.length > 0) {
    const hint = `./.env has ${listOf(nearby)}, but is read only when asked: add --env-file .env`;
    return new RosterError(message, hint);
  }
  return new RosterError(
    message,
    `set ${missing.length === 1 ? 'it' : 'them'} in the environment, in ${envFile ?? 'a file for --env-file'}, or with --set NAME=VALUE`,
  );
}

function inDotEnv(names: readonly string[]): string[] {
  if (!statSync('.env', { throwIfNoEntry: false })?.isFile()) return [];
  try {
    const file = readEnvFile('.env');
    return names.filter((name) => !isUnset(name, own(file, name)));
  } catch {
    // Nobody asked for this file, so its faults must not hide what is missing.
    return [];
  }
}

/** The server with these inputs made optional, so that a launch leaves them out. Throws for one that none can do without. */
export function withoutInputs<T extends ServerInputs>(server: T, source: Source, names: readonly string[]): T {
  const inputs = mapValues(server.inputs ?? {}, (input, name) =>
    names.includes(name) ? { ...input, required: false } : input,
  );
  const [problem] = sourceProblems(source, inputs).filter(({ input }) => input !== undefined);
  if (!problem) return { ...server, inputs };
  throw new RosterError(
    `${server.id} cannot start without ${problem.input}, which is part of its "${problem.path[0]}"`,
  );
}

/** Whether a variable holds nothing. Some clients pass on their own reference to an unset variable as it is. */
export function isUnset(name: string, value: string | undefined): boolean {
  return !value || value === `\${${name}}` || value === `\${env:${name}}`;
}

function valuesOf(name: string, input: Input | undefined, { set, env, file }: InputOrigins): string[] {
  const variable = [own(env, name), own(file, name)].find((value) => !isUnset(name, value)) ?? '';
  const values = own(set, name) ?? (input?.multiple ? variable.split(delimiter) : [variable]);
  return values.filter((value) => value !== '');
}

/** Whether a relative path in this input would not be read from the current folder. */
function isReadElsewhere(source: Source, name: string): boolean {
  if (source.type === 'image')
    return (source.volumes ?? []).some((text) => inputsOf(parseTemplate(text)).includes(name));
  return ['git', 'mcpb', 'nuget'].includes(source.type) || (source.type === 'command' && source.cwd !== undefined);
}

/** `./notes` means the user's folder, not the one that the server starts in. */
function anchored(value: string): string {
  return /^\.\.?([\\/]|$)/.test(value) && existsSync(value) ? resolve(value) : value;
}
