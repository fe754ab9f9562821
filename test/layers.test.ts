import { posix } from 'node:path';
import { globSync } from 'glob';
import { expect, test } from 'vitest';
import { PROJECT } from './support/cli.ts';
import { readFile } from './support/registry.ts';

/** The import table of docs/architecture.md, as each folder with the folders that it may import. */
function documentedLayers() {
  const section = readFile(PROJECT, 'docs/architecture.md').split('\n## ')[1];
  const rows = [...section.matchAll(/^\| `([\w./]+?)\/?` \|.*\|(.*)\|$/gm)];
  const layers = new Map();
  for (const [, folder, cell] of rows) {
    const named = cell.match(/[\w./]+/g) ?? [];
    layers.set(folder, new Set(named.flatMap((name) => [name, ...layers.get(name)])));
  }
  return layers;
}

const files = globSync('{scripts,servers/catalog}/**/*.ts', { cwd: PROJECT, posix: true });
const imports = files.flatMap((file) =>
  [...readFile(PROJECT, file).matchAll(/(?:from |import\(|import )'(\.[^']+)'/g)].map(([, specifier]) => ({
    file,
    target: posix.join(posix.dirname(file), specifier),
  })),
);

const layerOf = (file) => (file.startsWith('scripts/') ? file.split('/')[1] : file.split('/').slice(0, 2).join('/'));

/** The imports that lead from one folder below `parent` into another. */
function importsBetweenFoldersOf(parent) {
  const folderOf = (file) => new RegExp(`^scripts/${parent}/([^/]+)/`).exec(file)?.[1];
  const inside = imports.filter(({ file, target }) => folderOf(file) && folderOf(target));
  expect(inside.length).toBeGreaterThan(0);
  return inside.filter(({ file, target }) => folderOf(file) !== folderOf(target));
}

test('the import table has a row for every folder', () => {
  expect([...documentedLayers().keys()].sort()).toEqual([...new Set(files.map(layerOf))].sort());
});

test('each folder imports only what the table allows, and so nothing that a contributor edits', () => {
  const layers = documentedLayers();
  const crossings = imports.filter(({ file, target }) => ![layerOf(file), 'schemas/format'].includes(layerOf(target)));
  expect(crossings.length).toBeGreaterThan(100);
  expect(crossings.filter(({ file, target }) => !layers.get(layerOf(file)).has(layerOf(target)))).toEqual([]);
});

test('a feature uses another only through its index.ts', () => {
  const direct = importsBetweenFoldersOf('features').filter(({ target }) => !/^(\w+\/){3}index\.ts$/.test(target));
  expect(direct).toEqual([]);
});

test('no format imports another', () => {
  expect(importsBetweenFoldersOf('formats')).toEqual([]);
});

test("the library's main entry reads none of the package's files, and is free of the SDK", () => {
  const reached = new Set(['scripts/index.ts']);
  const valuesOnly = (file) => readFile(PROJECT, file).replace(/^(import|export) type [^;]*;/gm, '');
  for (const file of reached) {
    for (const [, specifier] of valuesOnly(file).matchAll(/(?:from |import\(|import )'(\.[^']+\.ts)'/g))
      reached.add(posix.join(posix.dirname(file), specifier));
  }
  expect(reached).toContain('scripts/model/launch/plan.ts');
  expect(reached).not.toContain('scripts/core/package.ts');
  expect([...reached].filter((file) => valuesOnly(file).includes("from '@modelcontextprotocol/"))).toEqual([]);
});
