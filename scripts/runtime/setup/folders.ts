import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import lockfile from 'proper-lockfile';
import { codeOf } from '../../core/errors.ts';
import type { SetupContext } from './context.ts';

const RETRY_MS = 100;
const STALE_MS = 20_000;

/** A folder name that is readable, safe on any system, and different for different keys. */
export function folderName(label: string, ...keys: unknown[]): string {
  const digest = createHash('sha256').update(JSON.stringify(keys)).digest('hex');
  const readable = label.replace(/[^\w-]+/g, '-').replace(/^-|-$/g, '');
  return `${readable.slice(0, 40) || 'server'}-${digest.slice(0, 12)}`;
}

/** Does work on a folder, which need not exist yet, while no other process does. A killed holder's lock expires. */
export async function withLock<T>(folder: string, context: SetupContext, work: () => Promise<T>): Promise<T> {
  mkdirSync(dirname(folder), { recursive: true });
  // The lock is lost when this process was suspended for long. Crashing then would help nobody.
  const options = { realpath: false, stale: STALE_MS, onCompromised: () => {} };
  for (let attempt = 0; ; attempt++) {
    context.signal.throwIfAborted();
    const release = await lockfile.lock(folder, options).catch((error: unknown) => {
      if (codeOf(error) !== 'ELOCKED') throw error;
    });
    if (release) return work().finally(() => release().catch(() => {}));
    if (attempt === 0) context.report(`Waiting for another process that is preparing ${folder}`);
    await sleep(RETRY_MS);
  }
}

/** Lends an empty folder beside `folder`, and removes what is left of it afterwards. The caller holds the lock. */
export async function withDraft<T>(folder: string, work: (draft: string) => Promise<T>): Promise<T> {
  const draft = join(dirname(folder), `.${basename(folder)}.draft`);
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { recursive: true });
  try {
    return await work(draft);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** Fills a folder unless it exists. It appears whole or not at all, however many processes try at once. */
export async function fillOnce(
  folder: string,
  context: SetupContext,
  fill: (draft: string) => Promise<void>,
): Promise<void> {
  if (existsSync(folder)) return;
  await withLock(folder, context, async () => {
    if (existsSync(folder)) return;
    await withDraft(folder, async (draft) => {
      await fill(draft);
      renameSync(draft, folder);
    });
  });
}
