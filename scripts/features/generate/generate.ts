import { join } from 'node:path';
import { RosterError } from '../../core/errors.ts';
import { buildCatalog } from '../../model/catalog.ts';
import { findRoot } from '../../workspace/root.ts';
import { loadValidRegistry } from '../../workspace/validate.ts';
import { kindOf, updateFolder } from './update-folder.ts';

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
  if (kindOf(folder)?.isDirectory() === false)
    throw new RosterError(`${FOLDER} must be a folder, not a file or a link`);

  const [{ renderGeneratedFiles }, { globSync }] = await Promise.all([
    import('../../generate/generated-files.ts'),
    import('glob'),
  ]);
  const files = renderGeneratedFiles(catalog);
  const outdated = updateFolder(folder, files, options.check);
  const present = globSync('**', { cwd: folder, nodir: true, dot: true, posix: true, ignore: SYSTEM_FILES }).sort();
  return [
    ...outdated.map(({ name, state }) => ({ file: `${FOLDER}/${name}`, state })),
    ...present
      .filter((name) => !files.has(name))
      .map((name): Outdated => ({ file: `${FOLDER}/${name}`, state: 'stray' })),
  ];
}
