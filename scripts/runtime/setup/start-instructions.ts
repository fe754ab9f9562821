import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { RosterError } from '../../core/errors.ts';
import { isObject, valueAt } from '../../core/json.ts';
import { ENTRY_BYTES } from '../../core/limits.ts';
import { readText } from '../../core/text.ts';
import { listOf } from '../../core/words.ts';
import { readDocument } from '../../documents/document.ts';
import { isCredentialName } from '../../secrets/names.ts';
import { isSample } from '../../secrets/placeholders.ts';
import { serversInReadme } from './readme.ts';
import { type StartConfig, toStartConfig } from './start-config.ts';

/** The server that a package or repository is read for. */
export interface Subject {
  /** Picks among several servers in one file. */
  name: string;
  /** What messages call the package or repository. */
  origin: string;
  /** The user's variables, which win over the file's. */
  env: Readonly<Record<string, string>>;
}

type Warn = (message: string) => void;

// A link could lead to any file of the user's.
function isPlainFile(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}

/** What a folder's metadata.json says, if it has one. */
export function readMetadata(folder: string, subject: Subject, warn: Warn): StartConfig | undefined {
  const { name, origin } = subject;
  const file = 'metadata.json';
  if (!isPlainFile(join(folder, file))) return undefined;
  const invalid = (problem: string): RosterError =>
    new RosterError(`the ${file} of ${origin} is not valid: ${problem}`);
  const { document, findings } = readDocument(join(folder, file), file, { limit: ENTRY_BYTES });
  if (findings[0]) throw invalid(findings[0].message);
  const servers = valueAt(document.value, ['mcpServers']);
  if (!isObject(servers) || Object.keys(servers).length === 0) throw invalid('it has no server under "mcpServers"');
  const names = Object.keys(servers);
  if (names.length > 1 && !names.includes(name)) throw invalid(`it has the servers ${listOf(names)}, but no "${name}"`);
  const config = toStartConfig(valueAt(servers, names.length > 1 ? [name] : names));
  if ('problem' in config) throw invalid(config.problem);
  return withUserValues(config, subject, warn);
}

/** How to start a clone from its own folder: its metadata.json, else an `mcpServers` block in its README. */
export function findStartInstructions(folder: string, subject: Subject, warn: Warn): StartConfig {
  const found = readMetadata(folder, subject, warn) ?? readReadme(folder, subject, warn);
  if (found) return withPublishedPackage(found, folder);
  throw new RosterError(
    `no startup instructions found in ${subject.origin}: it has no metadata.json, and no "mcpServers" block with a command in its README`,
    'give "command" and "args"',
  );
}

function readReadme(folder: string, subject: Subject, warn: Warn): StartConfig | undefined {
  const servers = readdirSync(folder)
    .filter((file) => /^readme(\.(md|markdown|txt))?$/i.test(file) && isPlainFile(join(folder, file)))
    .flatMap((file) => serversInReadme(readText(join(folder, file), ENTRY_BYTES, `the ${file} of ${subject.origin}`)));
  const config = (servers.find(([name]) => name === subject.name) ?? servers[0])?.[1];
  if (!config) return undefined;

  // "/path/to/repo/main.js" means a file of the clone.
  const locate = (word: string): string => {
    if (!isSample(word)) return word;
    const steps = word.split(/[\\/]/).filter((step) => step !== '' && step !== '..');
    const inner = steps.map((_, start) => steps.slice(start).join('/')).find((path) => existsSync(join(folder, path)));
    if (steps.at(-1) === basename(subject.origin, '.git')) return '.';
    if (inner !== undefined) return `./${inner}`;
    warn(`the README of ${subject.origin} has the stand-in ${word}; if the server fails, give "command" and "args"`);
    return word;
  };
  return withUserValues({ ...config, command: locate(config.command), args: config.args.map(locate) }, subject, warn);
}

/** A stand-in such as `<your key>` is left out, or it would hide the real value in the server's environment. */
function withUserValues(config: StartConfig, { origin, env }: Subject, warn: Warn): StartConfig {
  const isStandIn = ([name, value]: [string, string]): boolean => isSample(value, { isSecret: isCredentialName(name) });
  const variables = Object.entries(config.env).filter(([name]) => !Object.hasOwn(env, name));
  const unfilled = variables.filter(isStandIn).map(([name]) => name);
  if (unfilled.length > 0) warn(`${origin} expects ${listOf(unfilled)} in its environment`);
  return { ...config, env: { ...Object.fromEntries(variables.filter((variable) => !isStandIn(variable))), ...env } };
}

/** In a package's own repository, npx takes its bare name for the unbuilt folder, and then finds no executable. */
function withPublishedPackage(config: StartConfig, folder: string): StartConfig {
  if (config.command !== 'npx') return config;
  const { document } = readDocument(join(folder, 'package.json'), 'package.json', { limit: ENTRY_BYTES });
  const index = config.args.findIndex((word) => !word.startsWith('-'));
  const name = config.args[index];
  if (name === undefined || name !== valueAt(document.value, ['name'])) return config;
  return { ...config, args: config.args.with(index, `${name}@latest`) };
}
