import { existsSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { RosterError } from '../../core/errors.ts';
import { cachePath } from '../../core/user-folders.ts';
import { writeFile } from '../../core/write.ts';
import type { SetupContext } from './context.ts';
import { fillOnce, folderName, withSetupLock } from './folders.ts';
import { Checkout, CloneError, type Revision } from './git.ts';

/** Marks a clone as ours to overwrite, and says what it holds. */
const RECORD = '.git/mcp-roster.json';

interface CloneRecord extends Revision {
  /** Absent while the files are being replaced. */
  commit?: string;
}

export function cloneFolder({ repository, ref }: Revision): string {
  return cachePath('git', folderName(basename(repository, '.git'), repository, ref));
}

/** Makes `folder` hold the revision: cloned at first, then brought up to date unless the ref is a commit. */
export async function syncClone(folder: string, { repository, ref }: Revision, context: SetupContext): Promise<void> {
  const record = (where: string, commit?: string): void =>
    writeFile(join(where, RECORD), JSON.stringify({ repository, ref, commit }));
  let isNew = false;
  await fillOnce(folder, context, async (draft) => {
    context.report(`Cloning ${repository}${ref === undefined ? '' : ` at ${ref}`}`);
    record(draft, await new Checkout(draft, { repository, ref }, context).create());
    isNew = true;
  });
  if (isNew) return;

  await withSetupLock(folder, context, async () => {
    const held = readRecord(folder);
    if (held?.repository !== repository) {
      throw new RosterError(`${folder} is not a clone that mcp-roster made of ${repository}`, 'move or remove it');
    }
    if (ref !== undefined && ref.length >= 7 && held.commit?.startsWith(ref.toLowerCase())) return;
    // We hold the lock, so these can only be left from a git that was killed.
    for (const name of ['index', 'shallow', 'HEAD']) rmSync(join(folder, `.git/${name}.lock`), { force: true });
    const checkout = new Checkout(folder, { repository, ref }, context);
    let commit: string;
    try {
      commit = await checkout.fetch();
    } catch (error) {
      if (!(error instanceof CloneError) || error.lacksRef || !held.commit || held.ref !== ref) throw error;
      return context.report(`Cannot update ${repository}; using the clone from before, at ${held.commit.slice(0, 12)}`);
    }
    if (commit !== held.commit) {
      context.report(`Updating ${repository} to ${commit.slice(0, 12)}`);
      record(folder);
      await checkout.switchTo(commit);
    }
    record(folder, commit);
  });
}

function readRecord(folder: string): CloneRecord | undefined {
  const path = join(folder, RECORD);
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}
