import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { executableOf, roster, type Trial, withTrial } from './checkout.ts';
import { runConsumer } from './consumer.ts';
import { writeLocks } from './locks.ts';
import { writeMetadata } from './metadata.ts';
import { OBSERVERS } from './surface/observers.ts';
import { observeTypes } from './surface/package.ts';

const PROJECT = join(import.meta.dirname, '../../..');
const TESTS = join(PROJECT, 'test/compatibility');

function writeJson(path: string, value: unknown): void {
  writeFileSync(path, `${JSON.stringify(value, null, 2)}\n`);
}

/** The test issuer works only inside Vitest, so that step runs there. */
function signIn(trial: Trial): void {
  const vitest = join(PROJECT, 'node_modules/vitest/vitest.mjs');
  execFileSync(process.execPath, [vitest, 'run', '--config', join(TESTS, 'record/vitest.config.ts')], {
    env: { ...process.env, RECORD_TRIAL: JSON.stringify(trial) },
    stdio: 'inherit',
  });
}

/** Observing leaves files behind, so each part gets a copy of its own, as it does in the tests. */
async function writeSurface({ checkout, folder }: Trial): Promise<void> {
  const surface: Record<string, string[]> = {};
  for (const [part, observe] of Object.entries(OBSERVERS)) {
    surface[part] = [...new Set(await withTrial(checkout, folder, observe))].sort();
  }
  await withTrial(checkout, folder, async (trial) => {
    surface.types = observeTypes(trial).sort();
    writeJson(join(folder, 'consumer-output.json'), await runConsumer(trial, surface.types));
  });
  writeJson(join(folder, 'surface.json'), surface);
}

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

const [checkout, name] = process.argv.slice(2);
if (!checkout || !name) refuse('usage: npm run record-release -- <built checkout> <name>');
if (!existsSync(join(checkout, 'package.json')) || !existsSync(executableOf(checkout))) {
  refuse(`${checkout} is not a built checkout: run "npm ci" there`);
}
const release = join(TESTS, 'releases', name);
if (existsSync(release)) refuse(`${name} is recorded already, and a record never changes`);

await withTrial(resolve(checkout), join(TESTS, 'sample'), async (trial) => {
  await writeLocks(trial);
  await roster(trial, ['generate']);
  await writeMetadata(trial);
  signIn(trial);
  await writeSurface(trial);
  await roster(trial, [
    'init',
    join(trial.folder, 'initialised'),
    '--tool',
    'git+https://git.example.com/mcp-roster.git',
  ]);
  cpSync(trial.folder, release, { recursive: true });
});
console.log(`Recorded ${release}`);
