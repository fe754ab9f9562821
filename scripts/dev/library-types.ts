import { execFileSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { packageRoot } from '../core/package.ts';

const ALL = join(packageRoot, '.cache/types');
const ENTRIES = ['scripts/index.d.ts', 'scripts/client.d.ts'].map((file) => join(ALL, file));

function tsc(...args: string[]): string {
  const script = join(packageRoot, 'node_modules/typescript/bin/tsc');
  return execFileSync(process.execPath, [script, ...args], { cwd: packageRoot, encoding: 'utf8' });
}

/** Writes the declarations that the library's exports lead to. `tsc` alone gives ten times as many, one for each module. */
export function writeLibraryTypes(folder: string): void {
  rmSync(ALL, { recursive: true, force: true });
  tsc('--project', 'scripts/dev/tsconfig.types.json', '--outDir', ALL);
  const reached = tsc('--ignoreConfig', '--listFilesOnly', '--module', 'nodenext', ...ENTRIES);
  const names = reached
    .split(/\r?\n/)
    .filter(Boolean)
    .map((file) => relative(ALL, file));
  for (const name of names) if (!name.startsWith('..')) cpSync(join(ALL, name), join(folder, name));
}
