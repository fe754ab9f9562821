import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'glob';
import { expect, test } from 'vitest';
import { git, PROJECT, roster } from '../../support/cli.ts';
import { committed } from '../../support/git.ts';
import { entry, makeRegistry, readFile, scratch, TAXONOMY, writeTree } from '../../support/registry.ts';

const TOOL = 'git+https://git.example.com/tools/mcp-roster.git#v1.0.0';
const { version } = JSON.parse(readFile(PROJECT, 'package.json'));
const TARBALL = `vendor/mcp-roster-${version}.tgz`;

const init = (root, tool = TOOL) => roster(['init', '--tool', tool], { cwd: root });
const json = (...path) => JSON.parse(readFile(...path));
const contents = (root) =>
  Object.fromEntries(
    globSync('**', { cwd: root, dot: true, nodir: true, posix: true }).map((name) => [
      name,
      readFileSync(join(root, name), 'base64'),
    ]),
  );

async function expectSound(root, counts) {
  expect((await roster(['validate', '--root', root, '--format', 'json'])).json()).toMatchObject({ ok: true, counts });
  expect((await roster(['generate', '--root', root, '--check'])).code).toBe(0);
}

test('a new registry is sound at once, keeps the tool in git, and a second run changes nothing', async () => {
  const parent = scratch();
  const root = join(parent, 'Équipe MCP');
  expect(await roster(['init', 'Équipe MCP'], { cwd: parent })).toMatchObject({
    code: 0,
    stderr: expect.not.stringContaining('warning'),
  });
  await expectSound(root, { servers: 1, errors: 0, warnings: 0 });
  expect(json(root, 'package.json')).toMatchObject({
    name: 'equipe-mcp',
    private: true,
    devDependencies: { 'mcp-roster': `file:${TARBALL}` },
  });

  const before = contents(root);
  expect((await roster(['init', root])).stderr).toBe('Nothing was missing.\n');
  expect(contents(root)).toEqual(before);

  writeTree(root, { '.gitignore': '*.tgz\n' });
  expect(git(committed(root), 'ls-files').trim().split('\n')).toEqual([
    '.changeset/config.json',
    '.gitattributes',
    '.github/pull_request_template.md',
    ...['pages', 'probe', 'pull-request', 'release', 'update'].map((name) => `.github/workflows/${name}.yml`),
    '.gitignore',
    '.vscode/extensions.json',
    '.vscode/settings.json',
    'CONTRIBUTING.md',
    'README.md',
    'domains_taxonomy.json',
    ...['CATALOG.md', 'catalog.json', 'index.ts', 'tools.ts', 'types.ts'].map((name) => `generated/${name}`),
    'package.json',
    'registry/config.yaml',
    'registry/servers/example/server.yaml',
    'vendor/.gitignore',
    TARBALL,
  ]);
});

test('the workflows, guides and editor settings name only scripts and schemas that exist', async () => {
  const root = scratch();
  await init(root);
  const { scripts, devDependencies } = json(root, 'package.json');
  expect(devDependencies['mcp-roster']).toBe(TOOL);
  expect(existsSync(join(root, 'vendor'))).toBe(false);

  const text = globSync('**/*.{yml,md,json}', { cwd: root, dot: true, ignore: 'generated/**' })
    .map((name) => readFile(root, name))
    .join('\n');
  const found = (pattern) => [...new Set([...text.matchAll(pattern)].map((match) => match[1]))].sort();
  expect(found(/npm run (?:-s )?([\w:]+)/g)).toEqual(
    Object.keys(scripts)
      .filter((name) => name !== 'start')
      .sort(),
  );
  const schemas = found(/node_modules\/mcp-roster\/([\w./-]+)/g);
  expect(schemas.filter((path) => existsSync(join(PROJECT, path)))).toHaveLength(5);
  expect(text).not.toMatch(/npx|npm exec/);
});

test('an existing registry gets only what is missing, and is told what its package.json lacks', async () => {
  const root = makeRegistry(
    { ledger: entry() },
    {
      'package.json': { name: 'ours', version: '2.0.0', scripts: { validate: 'make check' } },
      'readme.md': 'Ours',
      '.gitignore': 'tmp\n',
    },
  );
  const before = contents(root);
  const { code, stderr } = await init(root);
  expect(code).toBe(0);
  expect(contents(root)).toMatchObject(before);
  expect(Object.keys(contents(root))).not.toContain('README.md');
  expect(stderr).toContain('add node_modules/ to .gitignore');
  await expectSound(root, { servers: 1 });

  execFileSync('sh', ['-c', /npm pkg set .*/.exec(stderr)[0]], { cwd: root });
  expect(json(root, 'package.json')).toMatchObject({
    scripts: { validate: 'make check', roster: 'mcp-roster' },
    devDependencies: { 'mcp-roster': TOOL, '@changesets/cli': expect.any(String), '@types/node': expect.any(String) },
  });
  expect((await init(root)).stderr).not.toContain('package.json');
});

test('a list of tools keeps its taxonomy under registry/', async () => {
  const tool = {
    id: 'books.read',
    name: 'Read',
    description: 'Reads.',
    domain: 'finance',
    status: 'active',
    safety_level: 'low',
    auth_required: false,
    mcp_server_path: 'servers/books',
  };
  const root = writeTree(scratch(), {
    'registry/domains_taxonomy.json': TAXONOMY,
    'registry/tools_registry.json': { version: '1.0.0', last_updated: '2026-01-02T03:04:05Z', tools: [tool] },
    'servers/books/main.py': '',
  });
  await init(root);
  await expectSound(root, { servers: 0, tools: 1 });
});

test.each(['registry/servers.yml', 'mcp_server_registry.yml'])(
  'the categories of %s become the taxonomy',
  async (path) => {
    const server = {
      name: 'Wiki',
      description: 'Searches the wiki.',
      category: 'team_docs',
      source: { type: 'registry', image: 'registry.example/wiki:1' },
    };
    const root = writeTree(scratch(), { [path]: { servers: { wiki: server } } });
    await init(root);
    expect(json(root, 'domains_taxonomy.json').domains).toEqual([{ id: 'team_docs', name: 'Team docs' }]);
    await expectSound(root, { servers: 1 });
  },
);

test('entries with errors and stale generated files are reported and left alone', async () => {
  const broken = makeRegistry({ ledger: entry({ status: 'production' }) });
  expect(await init(broken)).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('has 1 error, so generated/ was not written'),
  });
  const stale = makeRegistry({ ledger: entry() }, { 'generated/catalog.json': 'ours' });
  expect((await init(stale)).stderr).toContain('generated/ differs');
  expect(readFile(stale, 'generated/catalog.json')).toBe('ours');
});

test('a --tool that a runner could not install gets a warning, and a path is read from here', async () => {
  expect((await init(scratch(), '^1.0.0')).stderr).toContain('it is not on npm');
  const parent = writeTree(scratch(), { 'tool.tgz': '' });
  expect((await roster(['init', 'new', '--tool', './tool.tgz'], { cwd: parent })).stderr).toContain(
    'exists only on this machine',
  );
  expect(json(parent, 'new/package.json').devDependencies['mcp-roster']).toBe('file:../tool.tgz');
});

test('a file in place of the folder, or a package.json that does not parse, stops it before it writes', async () => {
  const root = writeTree(scratch(), { 'package.json': '{' });
  expect(await roster(['init', join(root, 'package.json')])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('is not a folder'),
  });
  expect(await init(root)).toMatchObject({ code: 1, stderr: expect.stringContaining('package.json has 1 error') });
  expect(Object.keys(contents(root))).toEqual(['package.json']);
});

test.each([
  [TOOL, 'allow-git=root'],
  ['https://files.example.com/mcp-roster.tgz', 'allow-remote=root'],
])('a dependency on %s gets the permission that npm 12 wants', async (tool, line) => {
  const [fresh, existing] = [scratch(), writeTree(scratch(), { '.npmrc': 'fund=false\n' })];
  await init(fresh, tool);
  expect(readFile(fresh, '.npmrc')).toContain(`\n${line}\n`);
  expect((await init(existing, tool)).stderr).toContain(`add ${line} to .npmrc`);
  expect(readFile(existing, '.npmrc')).toBe('fund=false\n');
});
