import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { globSync } from 'glob';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { git } from '../../support/cli.ts';
import { readFile, writeTree } from '../../support/registry.ts';
import { copyProject, run } from './shell.ts';

// One of these runs the whole of `npm test`.
const timeout = 1_800_000;
const clone = mkdtempSync(join(tmpdir(), 'roster-contribution-'));
const npm = (...args) => run(clone, 'npm', ...args);
beforeAll(() => void copyProject(clone));
afterEach(() => {
  git(clone, 'reset', '--hard');
  git(clone, 'clean', '-d', '--force');
});
afterAll(() => rmSync(clone, { recursive: true, force: true }));

const TOOLS_FILE = 'registry/tools_registry.json';
const INPUT_SCHEMA = 'schemas/tools/tide-tables/forecast.input.json';

/** Adds a tool and its server, written as our own settings for Biome, knip, tsc and vitest would never allow. */
function contribute() {
  const list = JSON.parse(readFile(clone, TOOLS_FILE));
  list.tools.push({
    id: 'tide-tables.forecast',
    name: 'Forecast tides',
    description: 'Gives the times of high and low water at a harbour.',
    domain: JSON.parse(readFile(clone, 'domains_taxonomy.json')).domains[0].id,
    status: 'experimental',
    safety_level: 'low',
    auth_required: false,
    auth_type: null,
    mcp_server_path: 'servers/tide-tables',
    input_schema: INPUT_SCHEMA,
    output_schema: null,
  });
  const schema = { type: 'object', properties: { harbour: { type: 'string' } }, required: ['harbour'] };
  writeTree(clone, { [TOOLS_FILE]: JSON.stringify(list, null, 4), [INPUT_SCHEMA]: JSON.stringify(schema, null, '\t') });
  writeTree(join(clone, 'servers/tide-tables'), {
    'package.json': { name: 'tide-tables', private: true, dependencies: { '@example/harmonics': '1.0.0' } },
    'biome.json': { formatter: { indentStyle: 'tab' } },
    'tsconfig.json': { extends: '@example/harmonics/tsconfig.json' },
    'index.ts':
      'import tides from "@example/harmonics"\nenum Water{High,Low}\nexport var at=(x)=>\n\ttides(x)==Water.High\n',
    'unused.mjs': 'export const spare = "never imported"\n',
    'test/index.test.ts': 'import { at } from "../index"\nit("runs under jest", () => expect(at(0)).toBe(true))\n',
    'vitest.config.ts': 'export { default } from "@example/harmonics/vitest"\n',
  });
}

test("a tool with a server in someone else's style passes every check", { timeout }, async () => {
  contribute();
  await npm('ci');
  await npm('start');
  expect(readFile(clone, 'generated/tools.ts')).toContain('harbour: string');
  await npm('run', 'lint');
  await npm('run', 'typecheck');
  await npm('test');
});

test('with a syntax error in every data file, it installs, and validate gives each line', { timeout }, async () => {
  contribute();
  const find = (pattern) => globSync(pattern, { cwd: clone, posix: true }).sort();
  const schemas = find('schemas/tools/**/*.json');
  const others = ['domains_taxonomy.json', ...find('registry/**/*.{json,yaml}')];
  const breakSecondLine = (files) => {
    for (const file of files) writeTree(clone, { [file]: readFile(clone, file).replace('\n', '\n]]\n') });
  };
  async function expectErrorsOnSecondLine(files) {
    const failure = await npm('run', '-s', 'validate', '--', '--format', 'json').catch((error) => error);
    expect(failure).toBeInstanceOf(Error);
    const errors = JSON.parse(failure.stdout).diagnostics.filter(({ rule }) => rule === 'syntax');
    expect(errors.map(({ file, line }) => `${file}:${line}`)).toEqual(
      expect.arrayContaining(files.map((file) => `${file}:2`)),
    );
  }

  const whole = Object.fromEntries(others.map((file) => [file, readFile(clone, file)]));
  breakSecondLine([...schemas, ...others, ...find('generated/*'), 'servers/tide-tables/package.json']);
  await npm('ci');
  await expectErrorsOnSecondLine(others);

  // A schema is read only once the file that names it can be.
  writeTree(clone, whole);
  await expectErrorsOnSecondLine(schemas);
});
