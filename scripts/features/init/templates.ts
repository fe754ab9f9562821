import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { globSync } from 'glob';
import { packageRoot } from '../../core/package.ts';
import { readText } from '../../core/text.ts';
import { splitBom } from '../../documents/document.ts';
import { TAXONOMY_FILE } from '../../workspace/layout.ts';

// A new registry gets the very files that this repository runs on.
const SHARED = [
  '.changeset/config.json',
  '.github/pull_request_template.md',
  '.github/workflows/pages.yml',
  '.github/workflows/probe.yml',
  '.github/workflows/pull-request.yml',
  '.github/workflows/release.yml',
  '.github/workflows/update.yml',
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

/** Lists, by path, the digest of each text that any version has written there. `npm run derive` adds the current ones. */
export const DIGESTS_FILE = 'templates/digests.json';

/** Those that `init --update` looks after. The others are the registry's data. */
export function managedFiles(): Map<string, string> {
  return new Map([...templateFiles()].filter(([path]) => !path.startsWith('registry/') && path !== TAXONOMY_FILE));
}

/** The same however git or an editor has saved the text. */
export function digestOf(text: string): string {
  const plain = splitBom(text).text.replaceAll('\r\n', '\n');
  return createHash('sha256').update(plain).digest('hex').slice(0, 16);
}

export function knownDigests(): Record<string, string[]> {
  return JSON.parse(readText(join(packageRoot, DIGESTS_FILE)));
}
