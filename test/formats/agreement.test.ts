// Questions that `add` and each format's reader must answer alike.
import { describe, expect, test } from 'vitest';
import { roster } from '../support/cli.ts';
import { makeRegistry } from '../support/registry.ts';
import { entryIn, FLAGS, imported } from './support.ts';

const add = (root, ...flags) => roster(['add', 'wiki', '--root', root, '--description', 'A wiki.', ...FLAGS, ...flags]);

async function sourceFromAdd(...flags) {
  const root = makeRegistry();
  expect(await add(root, ...flags)).toMatchObject({ code: 0 });
  return entryIn(root, 'wiki').sources[0];
}

async function sourceFromImport(name, content) {
  return (await imported(name, content)).entry().sources[0];
}

describe('a package spec', () => {
  test.each([
    ['pypi', 'foo>=1.0', { package: 'foo', version: '>=1.0' }],
    ['pypi', 'foo[cli]~=2.1', { package: 'foo[cli]', version: '~=2.1' }],
    ['pypi', 'foo>=1.0,<2', { package: 'foo', version: '>=1.0,<2' }],
    ['pypi', 'foo==1.0', { package: 'foo', version: '1.0' }],
    ['pypi', 'foo@1.0', { package: 'foo', version: '1.0' }],
    ['npm', '@example/foo', { package: '@example/foo' }],
    ['npm', '@example/foo@^1.2.0', { package: '@example/foo', version: '^1.2.0' }],
  ])('%s %s gives add and import the same source', async (type, spec, fields) => {
    const wiki = { command: type === 'npm' ? 'npx' : 'uvx', args: [spec] };
    expect(await sourceFromAdd(`--${type}`, spec)).toEqual({ type, ...fields });
    expect(await sourceFromImport('mcp.json', { mcpServers: { wiki } })).toEqual({ type, ...fields });
  });

  test.each([
    ['npm', 'foo>=1.0'],
    ['npm', 'git+https://example.com/foo.git'],
    ['pypi', './foo'],
  ])('%s %s is no package, so add refuses it', async (type, spec) => {
    const { code, stderr } = await add(makeRegistry(), `--${type}`, spec);
    expect(code).toBe(1);
    expect(stderr).toContain(`is not a valid ${type} package name`);
  });
});

test.each([
  ['https://example.com/sse', 'sse'],
  ['https://example.com/v1/sse/', 'sse'],
  ['https://example.com/sse?x=1', 'sse'],
  ['https://example.com/sse#top', 'sse'],
  ['https://example.com/mcp?next=/sse', undefined],
  ['https://example.com/sse/mcp', undefined],
  ['https://sse', undefined],
])('add, an mcpServers file and a manager file all take %s for the transport %s', async (url, transport) => {
  const managed = { name: 'Wiki', description: 'A wiki.', category: 'code', source: { type: 'remote', url } };
  const expected = { type: 'remote', url, transport };
  expect(await sourceFromAdd('--url', url)).toEqual(expected);
  expect(await sourceFromImport('mcp.json', { mcpServers: { wiki: { url } } })).toEqual(expected);
  expect(await sourceFromImport('manager.yaml', JSON.stringify({ servers: { wiki: managed } }))).toEqual(expected);
});
