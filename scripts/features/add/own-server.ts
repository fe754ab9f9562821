import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'glob';
import { RosterError, UsageError } from '../../core/errors.ts';
import { formatJson } from '../../core/json.ts';
import { packageRoot } from '../../core/package.ts';
import { readText } from '../../core/text.ts';
import { writeFile, writeFiles } from '../../core/write.ts';
import type { Registry } from '../../model/registry.ts';
import type { ServerEntry } from '../../model/types.generated.ts';
import { endBy, Interruption, interruptibly } from '../../runtime/process/interruption.ts';
import { lockfileOf, lockOwnPackage } from '../../runtime/setup/own-package.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { type Answers, SOURCE_KINDS } from './scaffold.ts';

const folderOf = (id: string): string => `servers/${id}`;

/** The answers that a scaffolded server gives itself. */
export function ownServerAnswers(registry: Registry, id: string, given: Partial<Answers>): Partial<Answers> {
  const source = SOURCE_KINDS.find((kind) => given[kind] !== undefined);
  if (source) throw new UsageError(`give --scaffold or --${source}, not both`);
  if (registry.files?.inspect(folderOf(id)).kind !== 'missing') {
    throw new RosterError(`${folderOf(id)} exists already`, 'choose another id, or add an entry for it with --command');
  }
  const arg = ['--import', 'tsx', 'src/main.ts', ...(given.arg ?? [])];
  return { status: 'experimental', ...given, command: 'node', arg };
}

/** An entry made from those answers, joined to its code. */
export function withOwnFolder(id: string, { sources = [], ...entry }: ServerEntry): ServerEntry {
  const path = folderOf(id);
  return { ...entry, path, sources: sources.map((source) => ({ ...source, cwd: path })) };
}

/** Writes a server's code and its lockfile, and last its entry. Unless all of that works, none of it stays. */
export async function writeOwnServer(
  root: string,
  id: string,
  entry: { file: string; text: string },
  terminal: Terminal,
): Promise<void> {
  const own = { root, folder: folderOf(id) };
  const files = serverFiles(id);
  const undo = [() => rmSync(join(root, own.folder), { recursive: true, force: true })];
  const outcome = await interruptibly(async (signal) => {
    try {
      writeFiles([...files].map(([file, text]) => [join(root, file), text]));
      const lockfile = lockfileOf(own);
      const path = join(root, lockfile);
      const before = existsSync(path) ? readFileSync(path) : undefined;
      undo.push(() => (before ? writeFile(path, before) : rmSync(path, { force: true })));
      terminal.notice(`Asking npm for the versions to put in ${lockfile}`);
      await lockOwnPackage(own, { env: process.env, signal, report: terminal.notice });
      writeFile(join(root, entry.file), entry.text);
      for (const file of [...files.keys(), lockfile]) terminal.print(`Wrote ${file}\n`);
    } catch (error) {
      for (const step of undo) step();
      if (error instanceof RosterError) error.message = `nothing was written: ${error.message}`;
      throw error;
    }
  });
  if (!(outcome instanceof Interruption)) return;
  endBy(outcome.signal, terminal);
  throw new RosterError('cancelled; nothing was written');
}

function serverFiles(id: string): Map<string, string> {
  const template = join(packageRoot, 'templates/scaffold');
  const names = globSync('**', { cwd: template, nodir: true, posix: true }).sort();
  return new Map(
    names.map((name) => {
      const text = readText(join(template, name));
      const isManifest = name === 'package.json';
      return [`${folderOf(id)}/${name}`, isManifest ? formatJson({ ...JSON.parse(text), name: `${id}-server` }) : text];
    }),
  );
}
