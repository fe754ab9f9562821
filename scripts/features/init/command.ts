import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { quote } from 'shell-quote';
import { UsageError } from '../../core/errors.ts';
import { compareText } from '../../core/json.ts';
import { printable } from '../../core/printable.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { initRegistry } from './init.ts';

export interface InitOptions {
  root?: string;
  tool?: string;
}

export async function initCommand(dir: string | undefined, options: InitOptions, terminal: Terminal): Promise<void> {
  if (dir !== undefined && options.root !== undefined) throw new UsageError('give a folder or --root, not both');
  const folder = dir ?? options.root ?? '.';
  const root = resolve(folder);
  const { created, kept, warnings } = await initRegistry(root, options.tool);
  for (const file of created.sort(compareText)) terminal.print(`Wrote ${printable(file)}\n`);
  for (const file of kept.sort(compareText)) terminal.print(`Kept ${file}\n`);
  for (const warning of warnings) terminal.warn(warning);

  const repository = repositoryOf(root);
  if (repository !== undefined && repository !== root) {
    terminal.warn(`GitHub runs only the workflows at the top of a repository, which is ${repository}`);
  }
  const steps = [root !== process.cwd() && `cd ${quote([folder])}`, !repository && 'git init -b main', 'npm install'];
  if (created.length === 0) terminal.notice('Nothing was missing.');
  else
    terminal.notice(
      `\nNext: ${steps.filter(Boolean).join(' && ')}\nThen commit everything, package-lock.json included.`,
    );
}

function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder));
}
