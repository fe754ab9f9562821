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
  'undici',
];

/** undici imports this for a cache that we do not use, and that needs Node 22. */
const UNUSED = 'node:sqlite';
const EMPTY_MODULE = '\0empty';

function isBundled(id: string): boolean {
  return BUNDLED.some((name) => id === name || id.startsWith(`${name}/`));
}

export const dependencies: Plugin = {
  name: 'dependencies',
  resolveId: {
    filter: { id: /^([@#\w][^:]*|node:sqlite)$/ },
    handler(id, importer) {
      if (id === UNUSED) return EMPTY_MODULE;
      const isOurs = importer !== undefined && !packageFolderOf(importer);
      return isOurs && !isBundled(id) ? { id, external: true } : undefined;
    },
  },
  load: { filter: { id: /^\0empty$/ }, handler: () => 'export {};' },
  // Only our own code is mapped. The rest is readable as it is, and its maps would double a registry's copy of the tool.
  transform: {
    filter: { id: /node_modules/ },
    handler(source, id) {
      if (!packageFolderOf(id)) return undefined;
      return { code: id.endsWith('js-yaml.mjs') ? withoutObjectSpread(source) : source, map: { mappings: '' } };
    },
  },
};

/** js-yaml spreads its parser's state. Node 20 gives each such object a hidden class of its own, which halves its speed. */
function withoutObjectSpread(source: string): string {
  const { code } = transformSync(source, { supported: { 'object-rest-spread': false } });
  return code.replace(/__spread(Values|Props)\(/g, 'Object.assign(');
}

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
