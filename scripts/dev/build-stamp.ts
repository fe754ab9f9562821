import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'glob';
import { packageRoot } from '../core/package.ts';
import { writeFile } from '../core/write.ts';

const STAMP = join(packageRoot, '.cache/build-stamp');

// dist/ is among them, so that a build that was changed afterwards is not trusted either.
const BUILD_FILES = ['{scripts,servers/catalog,schemas/format,dist}/**', '{package,package-lock,tsconfig}.json'];

function digestOfBuild(): string {
  const hash = createHash('sha256');
  for (const file of globSync(BUILD_FILES, { cwd: packageRoot, nodir: true, dot: true }).sort()) {
    const content = readFileSync(join(packageRoot, file));
    hash.update(`${file}\0${content.length}\0`).update(content);
  }
  return hash.digest('hex');
}

export function stampBuild(): void {
  writeFile(STAMP, digestOfBuild());
}

/** Whether dist/ and its sources are, byte for byte, what the last whole build left. */
export function isBuildCurrent(): boolean {
  return existsSync(STAMP) && readFileSync(STAMP, 'utf8') === digestOfBuild();
}
