import { lstatSync, readFileSync, rmSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { RosterError } from '../../core/errors.ts';
import { sweepDrafts, writeFiles } from '../../core/write.ts';
import { buildCatalog } from '../../model/catalog.ts';
import { findRoot } from '../../workspace/root.ts';
import { loadValidRegistry } from '../../workspace/validate.ts';

const FOLDER = 'generated';
// Operating systems drop these into any folder, and git ignores them.
const SYSTEM_FILES = ['**/.DS_Store', '**/Thumbs.db'];

/** A file in generated/ that differs from what the registry gives. */
export interface Outdated {
  /** Relative to the registry root. */
  file: string;
  state: 'stale' | 'missing' | 'stray';
}

/**
 * Brings generated/ up to date and says what differed; with `check`, only says so. A stray file is reported, never
 * deleted. Throws a `ValidationError`, with the old files untouched, when the registry has errors.
 */
export async function generate(options: { root?: string; check?: boolean } = {}): Promise<Outdated[]> {
  const root = findRoot(options.root);
  const catalog = buildCatalog(loadValidRegistry(root));
  const folder = join(root, FOLDER);
  const kindOf = (path: string): Stats | undefined => lstatSync(path, { throwIfNoEntry: false });
  if (kindOf(folder)?.isDirectory() === false)
    throw new RosterError(`${FOLDER} must be a folder, not a file or a link`);

  const [{ renderGeneratedFiles }, { globSync }] = await Promise.all([
    import('../../generate/generated-files.ts'),
    import('glob'),
  ]);
  const files = await renderGeneratedFiles(catalog);
  const outdated: Outdated[] = [];
  const writes: [path: string, text: string][] = [];
  for (const [name, text] of files) {
    const path = join(folder, name);
    const kind = kindOf(path);
    // git may have checked the file out with CRLF.
    if (kind?.isFile() && readFileSync(path, 'utf8').replaceAll('\r\n', '\n') === text) continue;
    outdated.push({ file: `${FOLDER}/${name}`, state: kind ? 'stale' : 'missing' });
    writes.push([path, text]);
    // Writing through a link from a pull request could reach any file.
    if (kind?.isSymbolicLink() && !options.check) rmSync(path);
  }
  if (!options.check) {
    if (kindOf(folder)) sweepDrafts(folder);
    writeFiles(writes);
  }
  const present = globSync('**', { cwd: folder, nodir: true, dot: true, posix: true, ignore: SYSTEM_FILES }).sort();
  return [
    ...outdated,
    ...present
      .filter((name) => !files.has(name))
      .map((name): Outdated => ({ file: `${FOLDER}/${name}`, state: 'stray' })),
  ];
}
