import { statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { UsageError } from '../core/errors.ts';

function hasRegistry(folder: string): boolean {
  try {
    return statSync(join(folder, 'registry')).isDirectory();
  } catch {
    return false;
  }
}

/** The nearest folder, from `start` upward, that has registry/. */
export function nearestRoot(start = process.cwd()): string | undefined {
  const folder = resolve(start);
  if (hasRegistry(folder)) return folder;
  return dirname(folder) === folder ? undefined : nearestRoot(dirname(folder));
}

/** The absolute path of the registry that was asked for, or else of the nearest one. */
export function findRoot(root?: string): string {
  const found = root === undefined ? nearestRoot() : resolve(root);
  if (found !== undefined && hasRegistry(found)) return found;
  const where = root === undefined ? 'here or in any folder above' : `in ${root}`;
  throw new UsageError(
    `there is no registry/ folder ${where}`,
    'name one with --root, or start one with: mcp-roster init',
  );
}
