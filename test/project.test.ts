import { spawnSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Ajv } from 'ajv';
import formats from 'ajv-formats';
import { globSync } from 'glob';
import { describe, expect, test } from 'vitest';
import { COMMANDS } from '../scripts/cli/commands.ts';
import { validate } from '../scripts/index.ts';
import { formatSchemas } from '../scripts/model/format-schemas.ts';
import { walkSchema } from '../scripts/model/json-schema/walk.ts';
import { PROJECT, roster } from './support/cli.ts';
import { committed } from './support/git.ts';
import { makeRegistry, readFile, scratch } from './support/registry.ts';

const PAGES = globSync(['*.md', 'docs/*.md'], { cwd: PROJECT, ignore: 'CHANGELOG.md' }).sort();
const blocksOf = (page, language) =>
  [...readFile(PROJECT, page).matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(([, code]) => code);

test('the library exports exactly these, and documents each', async () => {
  const names = Object.keys(await import(join(PROJECT, 'dist/index.js'))).sort();
  expect(names).toEqual([
    'RosterError',
    'ValidationError',
    'chooseSource',
    'createSearch',
    'findServer',
    'generate',
    'loadCatalog',
    'loadRegistryCatalog',
    'planLaunch',
    'renderTemplate',
    'validate',
  ]);
  for (const name of names) expect(readFile(PROJECT, 'docs/library.md')).toContain(`| \`${name}`);
});

const plainAjv = formats(new Ajv({ strictTypes: false, code: { optimize: false } }));
for (const [name, schema] of formatSchemas()) plainAjv.addSchema(schema, `${name}.schema.json`);

describe.each([...formatSchemas().keys()])('the %s schema', (name) => {
  test('describes every field', () => {
    const undescribed = [];
    walkSchema(formatSchemas().get(name), (schema, path) => {
      if (path.at(-2) === 'properties' && !schema.description) undescribed.push(path.join('/'));
    });
    expect(undescribed).toEqual([]);
  });

  test('is plain JSON Schema, with no keyword that another validator would not know', () => {
    expect(plainAjv.getSchema(`${name}.schema.json`)(7)).toBe(false);
  });
});

test.each(Object.keys(COMMANDS))(
  '%s has an example in its help, and the docs use only flags that it has',
  async (name) => {
    const { code, stdout } = await roster([name, '--help']);
    expect([code, stdout]).toEqual([0, expect.stringContaining(`mcp-roster ${name}`)]);
    const [options, examples] = stdout.split('Examples:');
    const uses = [examples, ...PAGES.flatMap((page) => blocksOf(page, 'sh'))]
      .join('\n')
      .matchAll(new RegExp(`(?:mcp-roster|roster --) ${name}(?![\\w-])([^#|\n]*)`, 'g'));
    const flags = [...uses].flatMap(([, rest]) => rest.match(/(?<= )--[a-z-]+/g) ?? []);
    expect(flags.filter((flag) => !options.includes(flag))).toEqual([]);
  },
);

test.each(['README.md', 'docs/registry.md'])('the entry in %s has no findings', (page) => {
  const [text] = blocksOf(page, 'yaml');
  const domains = ['commerce', 'notes'].map((id) => ({ id, name: id }));
  const root = makeRegistry({ example: text }, { 'domains_taxonomy.json': { version: '1', domains } });
  expect(validate({ root }).diagnostics).toEqual([]);
});

test('every link between pages leads to a file, and the README lists every page', () => {
  const links = PAGES.flatMap((page) =>
    [...readFile(PROJECT, page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) =>
      join(dirname(page), target),
    ),
  );
  expect(links.filter((target) => !existsSync(join(PROJECT, target)))).toEqual([]);
  expect(PAGES.filter((page) => page !== 'README.md' && !readFile(PROJECT, 'README.md').includes(`(${page})`))).toEqual(
    [],
  );
});

test("a new registry's guide is the start of ours", () => {
  expect(readFile(PROJECT, 'CONTRIBUTING.md')).toContain(readFile(PROJECT, 'templates/init/CONTRIBUTING.md'));
});

test('changesets can read every pending changeset', () => {
  const copy = scratch();
  for (const path of ['.changeset', 'package.json']) cpSync(join(PROJECT, path), join(copy, path), { recursive: true });
  const changeset = join(PROJECT, 'node_modules/@changesets/cli/bin.js');
  const { status, stderr } = spawnSync(process.execPath, [changeset, 'status'], {
    cwd: committed(copy),
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([0, '']);
});
