import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'glob';

const PROJECT = join(import.meta.dirname, '../..');
const STAMP = join(PROJECT, '.cache/tested-build');

// dist/ is among them, so that a build that was changed or made some other way is not trusted either.
const BUILD_FILES = ['{scripts,servers/catalog,schemas/format,dist}/**', '{package,package-lock,tsconfig}.json'];

function digestOfBuild() {
  const hash = createHash('sha256');
  for (const file of globSync(BUILD_FILES, { cwd: PROJECT, nodir: true, dot: true }).sort()) {
    const content = readFileSync(join(PROJECT, file));
    hash.update(`${file}\0${content.length}\0`).update(content);
  }
  return hash.digest('hex');
}

/** Tests use dist/, so it is built again unless it and its sources are, byte for byte, what the last run built. */
export default function build() {
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === digestOfBuild()) return;
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/dev/build.ts'], { cwd: PROJECT, stdio: 'inherit' });
  mkdirSync(dirname(STAMP), { recursive: true });
  writeFileSync(STAMP, digestOfBuild());
}
