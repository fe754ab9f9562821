import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { quote } from 'shell-quote';
import { UsageError } from '../../core/errors.ts';
import { compareText } from '../../core/json.ts';
import { printable } from '../../core/printable.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { findRoot } from '../../workspace/root.ts';
import { initRegistry } from './init.ts';
import { updateRegistry } from './update.ts';

export interface InitOptions {
  root?: string;
  tool?: string;
  update?: boolean;
  force?: boolean;
}

export async function initCommand(dir: string | undefined, options: InitOptions, terminal: Terminal): Promise<void> {
  if (dir !== undefined && options.root !== undefined) throw new UsageError('give a folder or --root, not both');
  if (options.force && !options.update) throw new UsageError('--force goes with --update');
  if (options.update) return updateCommand(findRoot(dir ?? options.root), options, terminal);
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

async function updateCommand(root: string, { tool, force }: InitOptions, terminal: Terminal): Promise<void> {
  const mayReplace = async (file: string): Promise<boolean> => {
    if (force || !terminal.canPrompt) return Boolean(force);
    const { askChoice } = await import('../../terminal/prompts.ts');
    const choices = { keep: 'it stays as it is', replace: 'your edits are lost' };
    return (await askChoice(terminal, `You have edited ${file}, and there is a newer one.`, choices)) === 'replace';
  };
  const { created, kept, warnings, needsInstall } = await updateRegistry(root, tool, mayReplace);
  for (const file of created.sort(compareText)) terminal.print(`Wrote ${file}\n`);
  for (const file of kept.sort(compareText)) terminal.print(`Kept ${file}, which you have edited\n`);
  for (const warning of warnings) terminal.warn(warning);
  if (created.length === 0) terminal.notice(warnings.length === 0 ? 'It is up to date.' : 'Nothing was changed.');
  else terminal.notice(`\nNext: ${needsInstall ? 'npm install && ' : ''}npm run check -- --write`);
}

function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder));
}
