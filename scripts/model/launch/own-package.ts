import { existsSync } from 'node:fs';
import { isAbsolute, join, posix } from 'node:path';
import { isObject, valueAt } from '../../core/json.ts';
import { readDocument } from '../../documents/document.ts';
import type { CommandSource } from '../types.generated.ts';
import { THIS_TOOL } from '../vocabulary.ts';
import { valuesOf } from './source-values.ts';

export const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'optionalDependencies'] as const;
const LONGEST_PATH = 1024;

/**
 * The folder, in a registry, of the npm package whose code a command runs, if that package has dependencies. It is the
 * nearest one around the command's `cwd`, the server's `path`, or a file under servers/ that the command names.
 */
export function ownPackageOf(source: CommandSource, path: string | undefined, root: string): string | undefined {
  if (source.command === THIS_TOOL) return undefined;
  const named = valuesOf(source)
    .map(({ text }) => posix.join(source.cwd ?? '.', text))
    .filter((text) => text.startsWith('servers/') && text.length <= LONGEST_PATH);
  const folders = [source.cwd, path, ...named].flatMap((place) => (place === undefined ? [] : upFrom(place)));
  const folder = folders.find((candidate) => existsSync(join(root, candidate, 'package.json')));
  if (folder === undefined) return undefined;
  const manifest = readDocument(join(root, folder, 'package.json'), 'package.json').document.value;
  const lists = DEPENDENCY_FIELDS.map((field) => valueAt(manifest, [field]));
  return lists.some((list) => isObject(list) && Object.keys(list).length > 0) ? folder : undefined;
}

/** A path and the folders that it is in, short of the root. Nothing for a path outside the root. */
function upFrom(path: string): string[] {
  const steps = posix.normalize(path).split('/').filter(Boolean);
  if (isAbsolute(path) || ['.', '..', '~'].includes(steps[0] ?? '.')) return [];
  return steps.map((_, index) => steps.slice(0, steps.length - index).join('/'));
}
