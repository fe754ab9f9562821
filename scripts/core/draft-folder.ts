import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** A folder in which files are made ready, and then renamed into place. It has to be on the same disk as their targets. */
class DraftFolder {
  readonly path: string;
  #lastParent: string | undefined;

  constructor(path: string) {
    this.path = path;
    discardDraftFolder(path);
    mkdirSync(path, { recursive: true });
  }

  /** Makes `part` of the draft, or else all of it, appear at `target` in one step. */
  publish(target: string, part = ''): void {
    const parent = dirname(target);
    if (parent !== this.#lastParent) mkdirSync(parent, { recursive: true });
    this.#lastParent = parent;
    renameSync(join(this.path, part), target);
  }

  /** Makes `target` disappear in one step. It is removed with the draft. */
  withdraw(target: string): void {
    renameSync(target, join(this.path, `old-${basename(target)}`));
  }
}

/** Removes a draft folder, such as one that a killed process left. */
export function discardDraftFolder(path: string): void {
  rmSync(path, { recursive: true, force: true });
}

/** Lends an empty folder at `path`, and removes whatever was not published. Only one process may use a path at a time. */
export function withDraftFolder<T>(path: string, work: (draft: DraftFolder) => T): T {
  try {
    return work(new DraftFolder(path));
  } finally {
    discardDraftFolder(path);
  }
}

export async function withDraftFolderAsync<T>(path: string, work: (draft: DraftFolder) => Promise<T>): Promise<T> {
  try {
    return await work(new DraftFolder(path));
  } finally {
    discardDraftFolder(path);
  }
}
