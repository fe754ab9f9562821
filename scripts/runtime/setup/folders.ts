import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { withDraftFolderAsync } from '../../core/draft-folder.ts';
import { withFileLock } from '../../core/file-lock.ts';
import type { SetupContext } from './context.ts';

/** A folder name that is readable, safe on any system, and different for different keys. */
export function folderName(label: string, ...keys: unknown[]): string {
  const digest = createHash('sha256').update(JSON.stringify(keys)).digest('hex');
  const readable = label.replace(/[^\w-]+/g, '-').replace(/^-|-$/g, '');
  return `${readable.slice(0, 40) || 'server'}-${digest.slice(0, 12)}`;
}

/** Setup may take any time, so this says why it waits, and waits until the context's signal aborts. */
export function withSetupLock<T>(folder: string, { signal, report }: SetupContext, work: () => Promise<T>): Promise<T> {
  const onWait = (): void => report(`Waiting for another process that is preparing ${folder}`);
  return withFileLock(folder, work, { signal, onWait });
}

/** Fills a folder unless it exists. It appears whole or not at all, however many processes try at once. */
export async function fillOnce(
  folder: string,
  context: SetupContext,
  fill: (draft: string) => Promise<void>,
): Promise<void> {
  if (existsSync(folder)) return;
  await withSetupLock(folder, context, async () => {
    if (existsSync(folder)) return;
    await withDraftFolderAsync(join(dirname(folder), `.${basename(folder)}.draft`), async (draft) => {
      await fill(draft.path);
      draft.publish(folder);
    });
  });
}
