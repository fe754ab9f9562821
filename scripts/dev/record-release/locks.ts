import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { roster, type Trial } from './checkout.ts';

/** Each server that the sample locks, and its `lock.text` setting. */
export const LOCKED_SERVERS = { awkward: true, 'awkward-bare': false };

export function lockPath(root: string, id: string): string {
  return join(root, 'registry/servers', id, 'tools.lock.json');
}

/** Writes each lock afresh, from a real probe. */
export async function writeLocks(trial: Trial): Promise<void> {
  const settingsPath = join(trial.root, 'registry/config.yaml');
  const settings = readFileSync(settingsPath, 'utf8');
  for (const [id, text] of Object.entries(LOCKED_SERVERS)) {
    rmSync(lockPath(trial.root, id), { force: true });
    writeFileSync(settingsPath, settings.replace('text: true', `text: ${text}`));
    await roster(trial, ['probe', id, '--write']);
  }
  writeFileSync(settingsPath, settings);
}
