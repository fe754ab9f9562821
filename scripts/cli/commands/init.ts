import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { quote } from 'shell-quote';
import { UsageError } from '../../core/errors.ts';
import { compareText } from '../../core/json.ts';
import { printable } from '../../core/printable.ts';
import { initRegistry } from '../../features/init/init.ts';
import { notice, print, warn } from '../../terminal/terminal.ts';
import { type Define, examples } from '../command.ts';

export const define: Define = (command) => {
  command
    .argument('[dir]', 'the folder, which is made if need be (default: this one)')
    .option('--root <dir>', 'the same as the argument')
    .option('--tool <spec>', 'the npm dependency on mcp-roster, such as a git URL (default: a tarball kept in vendor/)')
    .addHelpText(
      'after',
      examples('init our-registry', 'init --tool git+https://git.example.com/tools/mcp-roster.git#v1.0.0'),
    )
    .action(async (dir: string | undefined, options: { root?: string; tool?: string }) => {
      if (dir !== undefined && options.root !== undefined) throw new UsageError('give a folder or --root, not both');
      const folder = dir ?? options.root ?? '.';
      const root = resolve(folder);
      const { created, kept, warnings } = await initRegistry(root, options.tool);
      for (const file of created.sort(compareText)) print(`Wrote ${printable(file)}\n`);
      for (const file of kept.sort(compareText)) print(`Kept ${file}\n`);
      for (const warning of warnings) warn(warning);

      const repository = repositoryOf(root);
      if (repository !== undefined && repository !== root) {
        warn(`GitHub runs only the workflows at the top of a repository, which is ${repository}`);
      }
      const steps = [
        root !== process.cwd() && `cd ${quote([folder])}`,
        !repository && 'git init -b main',
        'npm install',
      ];
      if (created.length === 0) notice('Nothing was missing.');
      else notice(`\nNext: ${steps.filter(Boolean).join(' && ')}\nThen commit everything, package-lock.json included.`);
    });
};

function repositoryOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder));
}
