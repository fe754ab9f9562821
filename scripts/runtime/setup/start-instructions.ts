import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseDocument, readDocument } from '../../core/document.ts';
import { RosterError } from '../../core/errors.ts';
import { isObject, valueAt } from '../../core/json.ts';
import { ENTRY_BYTES } from '../../core/limits.ts';
import { isPlaceholder } from '../../core/secrets.ts';
import { listOf } from '../../core/suggest.ts';
import { readText } from '../../core/text.ts';
import { type StartConfig, toStartConfig } from './start-config.ts';

/** Who is asking, and about what. */
export interface Subject {
  /** The server's name, which picks among several in one file. */
  name: string;
  /** What messages call the package or repository. */
  origin: string;
}

export interface StartInstructions extends StartConfig {
  /** The file that they came from. */
  file: string;
  /** Variables that the file gives only a stand-in for, such as `<your key>`. They are not in `env`. */
  unfilled: string[];
}

// A link could lead to any file of the user's.
function isPlainFile(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}

/** What a folder's metadata.json says, if it has one. */
export function readMetadata(folder: string, { name, origin }: Subject): StartInstructions | undefined {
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
  return instructions(config, file);
}

/** How to start a clone: its metadata.json, else an `mcpServers` block in its README. */
export function findStartInstructions(folder: string, subject: Subject): StartInstructions {
  const found = readMetadata(folder, subject) ?? readReadme(folder, subject.name);
  if (found) return found;
  throw new RosterError(
    `no startup instructions found in ${subject.origin}: it has no metadata.json, and no "mcpServers" block with a command in its README`,
    'give "command" and "args"',
  );
}

function readReadme(folder: string, name: string): StartInstructions | undefined {
  const files = readdirSync(folder).filter((file) => /^readme(\.(md|markdown|txt))?$/i.test(file));
  for (const file of files.filter((each) => isPlainFile(join(folder, each)))) {
    const servers = codeBlocks(readText(join(folder, file), ENTRY_BYTES, file)).flatMap(serversIn);
    const config = (servers.find(([key]) => key === name) ?? servers[0])?.[1];
    if (config) return instructions(config, file);
  }
  return undefined;
}

function codeBlocks(markdown: string): string[] {
  const blocks: string[][] = [];
  let opening: string | undefined;
  for (const line of markdown.split(/\r?\n/)) {
    const text = line.replace(/^[\s>]*/, '');
    if (opening === undefined) {
      opening = /^(`{3,}(?!.*`)|~{3,})/.exec(text)?.[0];
      if (opening !== undefined) blocks.push([]);
    } else if (text.startsWith(opening)) opening = undefined;
    else blocks.at(-1)?.push(text);
  }
  return blocks.map((lines) => lines.join('\n'));
}

function serversIn(block: string): [name: string, config: StartConfig][] {
  if (!block.includes('"mcpServers"')) return [];
  // Authors often show only the part to paste into a larger file.
  const json = block.trimStart().startsWith('"') ? `{${block}\n}` : block;
  const servers = valueAt(parseDocument('README', json, { syntax: 'json', comments: true }).document.value, [
    'mcpServers',
  ]);
  return Object.entries(isObject(servers) ? servers : {}).flatMap(([name, value]) => {
    const config = toStartConfig(value);
    return 'problem' in config ? [] : [[name, config]];
  });
}

function instructions(config: StartConfig, file: string): StartInstructions {
  const unfilled = Object.keys(config.env).filter((name) => isPlaceholder(config.env[name] ?? ''));
  const env = Object.fromEntries(Object.entries(config.env).filter(([name]) => !unfilled.includes(name)));
  return { ...config, env, file, unfilled };
}
