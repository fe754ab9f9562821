import { join } from 'node:path';
import { globSync } from 'glob';
import { packageRoot } from '../../core/package.ts';
import { readText } from '../../core/text.ts';

// A new registry gets the very files that this repository runs on.
const SHARED = [
  '.changeset/config.json',
  '.github/pull_request_template.md',
  '.github/workflows/pages.yml',
  '.github/workflows/probe.yml',
  '.github/workflows/pull-request.yml',
  '.github/workflows/release.yml',
];

/** The fixed files of a new registry, by their path in it. */
export function templateFiles(): Map<string, string> {
  const folder = join(packageRoot, 'templates/init');
  const own = globSync('**', { cwd: folder, nodir: true, posix: true }).sort();
  return new Map([
    // npm leaves .gitignore out of a package, so in templates/ a leading "_" stands for ".".
    ...own.map((name) => [name.replace(/^_/, '.'), readText(join(folder, name))] as const),
    ...SHARED.map((name) => [name, readText(join(packageRoot, name))] as const),
  ]);
}
