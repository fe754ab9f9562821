import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'glob';
import { roster, type Trial } from './checkout.ts';

/** Stands for the release's folder in the absolute paths that `resolve` writes. */
export const FOLDER_STAND_IN = '/release';

/** Has `resolve` write metadata.json and its per-user state, and takes this machine's path out of them. */
export async function writeMetadata(trial: Trial): Promise<void> {
  await roster(trial, ['resolve', '../inputs/to-resolve.json', '--out', '../metadata.json']);
  for (const name of globSync('**/metadata.json', { cwd: trial.folder })) {
    const path = join(trial.folder, name);
    writeFileSync(path, readFileSync(path, 'utf8').replaceAll(trial.folder, FOLDER_STAND_IN));
  }
}
