import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { globSync } from 'glob';
import { expect, test } from 'vitest';
import { PROJECT } from './support/cli.ts';

const PURE = ['core', 'model'];
const BELOW_WORKSPACE = [...PURE, 'clients', 'formats', 'rules', 'diff', 'generate'];
const BELOW_CLI = [...BELOW_WORKSPACE, 'workspace', 'runtime', 'report'];

// The table in docs/architecture.md.
const MAY_IMPORT = {
  core: [],
  model: ['core'],
  clients: PURE,
  formats: [...PURE, 'clients'],
  rules: PURE,
  diff: PURE,
  generate: BELOW_WORKSPACE,
  workspace: BELOW_WORKSPACE,
  runtime: [...PURE, 'formats', 'generate'],
  report: [...PURE, 'diff'],
  gateway: [...PURE, 'runtime'],
  'index.ts': BELOW_CLI,
  cli: [...BELOW_CLI, 'gateway'],
  dev: BELOW_CLI,
};

const imports = globSync('{scripts,servers}/**/*.ts', { cwd: PROJECT, posix: true }).flatMap((file) =>
  [...readFileSync(`${PROJECT}/${file}`, 'utf8').matchAll(/(?:from |import\()'(\.[^']+\.ts)'/g)]
    .map(([, specifier]) => ({ file, target: posix.join(posix.dirname(file), specifier) }))
    .filter(({ target }) => !target.startsWith('generated/')),
);

const layerOf = (file) => (file.startsWith('servers/') ? 'gateway' : file.split('/')[1]);

test('each layer imports only the layers below it', () => {
  expect(imports.length).toBeGreaterThan(100);
  const crossings = imports.filter(({ file, target }) => layerOf(file) !== layerOf(target));
  expect(crossings.filter(({ file, target }) => !MAY_IMPORT[layerOf(file)].includes(layerOf(target)))).toEqual([]);
});

test('no format adapter imports another', () => {
  const adapterOf = (file) => /^scripts\/formats\/([^/]+)\//.exec(file)?.[1];
  const between = imports.filter(({ file, target }) => adapterOf(file) && adapterOf(target));
  expect(between.length).toBeGreaterThan(0);
  expect(between.filter(({ file, target }) => adapterOf(file) !== adapterOf(target))).toEqual([]);
});
