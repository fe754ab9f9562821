import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { transformSync } from 'esbuild';
import type { Plugin } from 'rolldown';
import { packageRoot } from '../core/package.ts';

/** The packages that go into dist/, with all that they import. The rest are installed beside it. */
const BUNDLED = [
  // Every run needs these, and loading them as packages is a large part of a short one.
  'commander',
  'fastest-levenshtein',
  'js-yaml',
  // Each is made of dozens of files, or brings packages that are, and a client waits while `run` loads them.
  '@modelcontextprotocol/client',
  'ajv',
  'ajv-formats',
  'cross-spawn',
  'diff',
  'fast-string-width',
  'proper-lockfile',
  'semver',
  'smol-toml',
  'yaml',
  'yauzl',
  // The library needs these, and as they are published they break a consumer's bundle.
  'jsonc-parser',
  'json-schema-to-typescript',
  'undici',
];

/** What bundled packages import for features that we do not use: formatting types, and a cache that needs Node 22. */
const UNUSED = ['prettier', 'node:sqlite'];
const EMPTY_MODULE = '\0empty';

function isBundled(id: string): boolean {
  return BUNDLED.some((name) => id === name || id.startsWith(`${name}/`));
}

export const dependencies: Plugin = {
  name: 'dependencies',
  resolveId: {
    filter: { id: /^([@#\w][^:]*|node:sqlite)$/ },
    handler(id, importer) {
      if (UNUSED.includes(id)) return EMPTY_MODULE;
      const isOurs = importer !== undefined && !packageFolderOf(importer);
      return isOurs && !isBundled(id) ? { id, external: true } : undefined;
    },
  },
  load: { filter: { id: /^\0empty$/ }, handler: () => 'export {};' },
  // js-yaml builds its parser state with object spread. Node 20 gives each such object a hidden class of its own,
  // which makes parsing twice as slow.
  transform: {
    filter: { id: /js-yaml\.mjs$/ },
    handler(source) {
      const { code } = transformSync(source, { supported: { 'object-rest-spread': false } });
      return { code: code.replace(/__spread(Values|Props)\(/g, 'Object.assign('), map: { mappings: '' } };
    },
  },
};

/** The folder of the package that a file is in, from the project's root. Our own files have none. */
function packageFolderOf(file: string): string | undefined {
  return /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(relative(packageRoot, file).replaceAll(sep, '/'))?.[0];
}

/** The licence of each package that these bundled files come from. */
export function bundledLicenses(files: readonly string[]): string {
  const folders = new Set(files.flatMap((file) => packageFolderOf(file) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const license = readdirSync(join(packageRoot, folder)).find((name) => /^licen[cs]e/i.test(name));
    if (!license) throw new Error(`${folder} is bundled, but has no licence file`);
    return `${folder.split('node_modules/').at(-1)}\n\n${readFileSync(join(packageRoot, folder, license), 'utf8')}`;
  });
  return notices.join('\n\n');
}
