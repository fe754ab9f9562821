import {
  chmodSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { codeOf, messageOf, RosterError } from './errors.ts';

const DRAFT_SUFFIX = '.roster-tmp';

export interface WriteOptions {
  /** For files that hold secrets: only the owner may read the file, or enter folders made for it. */
  ownerOnly?: boolean;
}

type Content = string | Uint8Array;

function isRunning(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** Removes what killed writes left in a folder. */
export function sweepDrafts(folder: string): void {
  for (const name of readdirSync(folder).filter((file) => file.endsWith(DRAFT_SUFFIX))) {
    if (!isRunning(Number(name.split('.').at(-2)))) rmSync(join(folder, name), { force: true });
  }
}

/**
 * Replaces files so that each is either old or new, however the process ends. All are written beside their targets
 * before any is moved into place, so a full disk changes none. Permissions are kept, and so is a link to a file that
 * exists. A dangling link is replaced: following it would let a pull request choose where a new file lands.
 */
export function writeFiles(
  files: Iterable<readonly [path: string, content: Content]>,
  options: WriteOptions = {},
): void {
  const drafts: [draft: string, target: string][] = [];
  const swept = new Set<string>();
  const made: [outermost: string, innermost: string][] = [];
  let current = '';
  try {
    for (const [path, content] of files) {
      current = path;
      const existing = statSync(path, { throwIfNoEntry: false });
      if (existing && !existing.isFile()) {
        // A device or a pipe, such as /dev/stdout, must not be replaced.
        writeFileSync(path, content);
        continue;
      }
      const target = existing ? realpathSync(path) : path;
      const draft = join(dirname(target), `.${basename(target)}.${process.pid}${DRAFT_SUFFIX}`);
      const mode = options.ownerOnly ? 0o600 : existing?.mode;
      const created = mkdirSync(dirname(target), { recursive: true, mode: options.ownerOnly ? 0o700 : undefined });
      if (created) {
        swept.add(dirname(target));
        made.unshift([created, dirname(target)]);
      }
      if (!swept.has(dirname(target))) sweepDrafts(dirname(target));
      swept.add(dirname(target));
      drafts.push([draft, target]);
      // "wx" never follows a link planted under the draft's name.
      writeFileSync(draft, content, { mode, flag: 'wx' });
      if (mode !== undefined) chmodSync(draft, mode);
    }
    for (const [draft, target] of drafts) {
      current = target;
      renameSync(draft, target);
    }
  } catch (error) {
    for (const [draft] of drafts) rmSync(draft, { force: true });
    for (const [outermost, innermost] of made) removeEmptyFolders(outermost, innermost);
    throw writeFailure(current, error);
  }
}

/** An empty folder is not harmless: under registry/servers it is an error, and takes the id. */
function removeEmptyFolders(outermost: string, innermost: string): void {
  for (let folder = resolve(innermost); readdirSync(folder).length === 0; folder = dirname(folder)) {
    rmdirSync(folder);
    if (relative(outermost, folder) === '') return;
  }
}

export function writeFile(path: string, content: Content, options?: WriteOptions): void {
  writeFiles([[path, content]], options);
}

/** What to throw when writing `what` failed. A system error becomes a message, without the name of any draft. */
export function writeFailure(what: string, error: unknown, hint?: string): unknown {
  if (!codeOf(error)) return error;
  return new RosterError(`cannot write ${what}: ${messageOf(error).replace(/, \w+( '.*')?$/, '')}`, hint);
}
