import { lstatSync, readFileSync, rmSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { sweepDrafts, writeFiles } from '../../core/write.ts';

export function kindOf(path: string): Stats | undefined {
  return lstatSync(path, { throwIfNoEntry: false });
}

/** Writes those of `files` that differ from what is in `folder`, and says which did; with `check`, only says so. */
export function updateFolder(
  folder: string,
  files: ReadonlyMap<string, string>,
  check = false,
): { name: string; state: 'stale' | 'missing' }[] {
  const differing = [...files].flatMap(([name, text]) => {
    const path = join(folder, name);
    const kind = kindOf(path);
    // git may have checked the file out with CRLF.
    const isCurrent = kind?.isFile() && readFileSync(path, 'utf8').replaceAll('\r\n', '\n') === text;
    return isCurrent ? [] : [{ name, path, kind, text }];
  });
  if (!check) {
    // Writing through a link from a pull request could reach any file.
    for (const { path, kind } of differing) if (kind?.isSymbolicLink()) rmSync(path);
    if (kindOf(folder)) sweepDrafts(folder);
    writeFiles(differing.map(({ path, text }) => [path, text]));
  }
  return differing.map(({ name, kind }) => ({ name, state: kind ? 'stale' : 'missing' }));
}
