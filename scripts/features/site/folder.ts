import { closeSync, existsSync, fstatSync, mkdirSync, openSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { withDraftFolder } from '../../core/draft-folder.ts';
import { codeOf, UsageError } from '../../core/errors.ts';
import { readText } from '../../core/text.ts';
import { listOf } from '../../core/words.ts';
import { sweepDrafts, writeFailure, writeFile } from '../../core/write.ts';
import type { SiteSize } from './hosts.ts';
import type { Content, SiteFiles } from './site-files.ts';

/** Lists the top-level files and folders that are ours to replace. */
const MARKER = '.mcp-roster-site';
const MARKER_HEADING = '# `mcp-roster site` wrote these, and replaces them each time it runs.';
const WORK = '.mcp-roster-work';
/** What a folder that people call empty may hold. */
const UNNOTICED = ['.git', '.gitkeep', '.gitignore', '.DS_Store', 'Thumbs.db'];

interface Written {
  size: SiteSize;
  /** Files left out because this disk takes them for another, whose name differs only in case. */
  clashes: string[];
}

/** The names that an earlier run wrote in a folder. Refuses a folder that holds something and no earlier run wrote. */
function ownedNames(folder: string): string[] {
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (!stats) return [];
  if (!stats.isDirectory()) throw new UsageError(`${folder} is a file`, 'give --out a new or empty folder');
  sweepDrafts(folder);
  const present = readdirSync(folder);
  if (present.includes(MARKER)) {
    const listed = readText(join(folder, MARKER))
      .split('\n')
      .map((line) => line.trim());
    return present.filter((name) => listed.includes(name));
  }
  if (present.every((name) => UNNOTICED.includes(name))) return [];
  throw new UsageError(`${folder} holds files that mcp-roster site did not write`, 'give --out a new or empty folder');
}

/**
 * Replaces the site in a folder, and leaves alone what was put beside it, such as a CNAME. The new site is complete
 * before the old one is touched, so a full disk changes nothing, and the next run recovers from a killed one.
 */
export function writeSiteFolder(folder: string, files: SiteFiles): Written {
  const old = ownedNames(folder);
  const names = [...new Set([...files.keys()].map((path) => path.split('/')[0] as string))].sort();
  const foreign = names.filter((name) => !old.includes(name) && existsSync(join(folder, name)));
  if (foreign.length > 0) {
    throw new UsageError(`${folder} holds ${listOf(foreign)}, which mcp-roster site did not write`, 'move that away');
  }
  const mark = (owned: string[]): void => writeFile(join(folder, MARKER), `${[MARKER_HEADING, ...owned].join('\n')}\n`);

  mark([...new Set([...names, ...old])]);
  try {
    return withDraftFolder(join(folder, WORK), (draft) => {
      const written = writeAll(join(draft.path, 'new'), files);
      for (const name of old) draft.withdraw(join(folder, name));
      for (const name of names) draft.publish(join(folder, name), join('new', name));
      mark(names);
      return written;
    });
  } catch (error) {
    throw writeFailure(folder, error);
  }
}

function writeAll(folder: string, files: SiteFiles): Written {
  const size: SiteSize = { files: 0, bytes: 0, largest: { path: '', bytes: 0 } };
  const clashes: string[] = [];
  let made: string | undefined;
  for (const [path, render] of files) {
    const target = join(folder, path);
    if (dirname(target) !== made) mkdirSync(dirname(target), { recursive: true });
    made = dirname(target);
    let bytes: number;
    try {
      bytes = writeNew(target, render());
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
      clashes.push(path);
      continue;
    }
    size.files++;
    size.bytes += bytes;
    if (bytes > size.largest.bytes) size.largest = { path, bytes };
  }
  return { size, clashes };
}

/** Gives the file's size. */
function writeNew(path: string, content: Content): number {
  const file = openSync(path, 'wx');
  try {
    for (const piece of typeof content === 'string' ? [content] : content) writeFileSync(file, piece);
    return fstatSync(file).size;
  } finally {
    closeSync(file);
  }
}
