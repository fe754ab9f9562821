import { chmodSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve, sep } from 'node:path';
import { RosterError } from '../../core/errors.ts';
import { asList, isObject, type JsonObject, own, valueAt } from '../../core/json.ts';
import { ENTRY_BYTES } from '../../core/limits.ts';
import { listOf } from '../../core/words.ts';
import { readDocument } from '../../documents/document.ts';
import { type StartConfig, toStartConfig } from './start-config.ts';

// The makers' own substitution is not used: it reads "$&" in a value as a pattern, and leaves the placeholder of an
// unset setting on the command line.
const PLACEHOLDER = /\$\{([^}]+)\}/g;
const SETTING = 'user_config.';

/** Each placeholder's values: none when it is unset, several for a list. */
type Variables = Map<string, readonly string[]>;

/** The command of an unpacked bundle. `given` is the source's `env`, which also fills the manifest's `user_config`. */
export function bundleCommand(folder: string, given: Readonly<Record<string, string>>): StartConfig {
  const invalid = (problem: string): RosterError =>
    new RosterError(`the bundle's manifest.json is not valid: ${problem}`);
  const { document, findings } = readDocument(join(folder, 'manifest.json'), 'manifest.json', { limit: ENTRY_BYTES });
  if (findings[0]) throw invalid(findings[0].message);
  const objectAt = (...path: string[]): JsonObject => {
    const value = valueAt(document.value, path);
    return isObject(value) ? value : {};
  };
  const config = toStartConfig({
    ...objectAt('server', 'mcp_config'),
    ...objectAt('server', 'mcp_config', 'platform_overrides', process.platform),
  });
  if ('problem' in config) throw invalid(`in server.mcp_config, ${config.problem}`);

  const variables = systemVariables(folder);
  const missing: string[] = [];
  for (const key of Object.keys(objectAt('user_config'))) {
    const { default: fallback, required, multiple } = objectAt('user_config', key);
    const names = variableNames(key, config);
    const value = names.map((name) => own(given, name)).find(Boolean);
    const defaults = asList(fallback ?? []).flatMap((item) => expand(String(item), variables));
    const chosen = multiple ? value?.split(delimiter) : value;
    const values = asList(chosen ?? defaults).filter(Boolean);
    if (required && values.length === 0) missing.push(names[0]);
    variables.set(SETTING + key, values);
  }
  if (missing.length > 0) {
    throw new RosterError(
      `the bundle needs a value for ${listOf(missing)}`,
      'pass each from an input in the source\'s "env"',
    );
  }

  const [command] = expand(config.command, variables);
  if (command === undefined) throw invalid('its command uses a setting that has no value');
  const env = Object.entries(config.env).flatMap(([name, text]) => {
    const values = expand(text, variables);
    return values.length > 0 ? [[name, values.join(delimiter)]] : [];
  });
  return {
    command: executable(folder, command),
    args: expandArguments(config.args, variables),
    env: Object.fromEntries(env),
  };
}

function systemVariables(folder: string): Variables {
  const home = homedir();
  const known = {
    __dirname: folder,
    pathSeparator: sep,
    '/': sep,
    HOME: home,
    DESKTOP: join(home, 'Desktop'),
    DOCUMENTS: join(home, 'Documents'),
    DOWNLOADS: join(home, 'Downloads'),
  };
  return new Map(Object.entries(known).map(([name, value]) => [name, [value]]));
}

/** The variables that can supply a setting: its name in capitals, and any that the manifest sets to it. */
function variableNames(key: string, { env }: StartConfig): [string, ...string[]] {
  const capitals = key
    .replace(/([a-z0-9])([A-Z])/g, '$1_$2')
    .replace(/\W/g, '_')
    .toUpperCase();
  return [capitals, key, ...Object.keys(env).filter((name) => env[name] === `\${${SETTING}${key}}`)];
}

/** The text once for each value of a list in it, and not at all when it uses an unset setting. */
function expand(text: string, variables: Variables): string[] {
  const valuesOf = (name: string): readonly string[] =>
    variables.get(name) ?? (name.startsWith(SETTING) ? [] : [`\${${name}}`]);
  const counts = [...text.matchAll(PLACEHOLDER)].map(([, name = '']) => valuesOf(name).length);
  if (counts.includes(0)) return [];
  return Array.from({ length: counts.reduce((most, count) => Math.max(most, count), 1) }, (_, index) =>
    text.replace(PLACEHOLDER, (_match, name: string) => valuesOf(name)[index] ?? valuesOf(name)[0] ?? ''),
  );
}

/** An unset value vanishes, and so does the flag right before it. */
function expandArguments(args: readonly string[], variables: Variables): string[] {
  const expanded = args.map((text) => expand(text, variables));
  const lostItsValue = (index: number): boolean =>
    /^--?\w[\w-]*$/.test(args[index] ?? '') && expanded[index + 1]?.length === 0 && !args[index + 1]?.startsWith('-');
  return expanded.flatMap((values, index) => (lostItsValue(index) ? [] : values));
}

/** A program inside the bundle is made executable, since one packed on Windows has no such permission. */
function executable(folder: string, command: string): string {
  const path = resolve(folder, command);
  const stats = path.startsWith(folder + sep) ? statSync(path, { throwIfNoEntry: false }) : undefined;
  if (!stats?.isFile()) return /[\\/]/.test(command) ? path : command;
  if ((stats.mode & 0o100) === 0) chmodSync(path, 0o755);
  return path;
}
