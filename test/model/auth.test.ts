import { expect, test } from 'vitest';
import { roster } from '../support/cli.ts';
import { committed } from '../support/git.ts';
import { entry, makeRegistry, readFile, writeTree } from '../support/registry.ts';

const tools = { read: { description: 'Reads a page.' }, list: { description: 'Lists pages.' } };
const withInput = (input, fields) =>
  entry({
    tools,
    inputs: { WIKI_TOKEN: input },
    sources: [{ type: 'remote', url: 'https://wiki.example/mcp', headers: { 'X-Key': '${WIKI_TOKEN}' } }],
    ...fields,
  });

test.each([
  ['a required secret', withInput({ secret: true }), true],
  ['an optional secret', withInput({ secret: true, required: false }), false],
  ['a plain input', withInput({}), false],
  ['a stated sign-in', withInput({}, { auth: { type: 'oauth' } }), true],
])('the catalog and auth-mismatch agree on whether %s is a need for credentials', async (_, wiki, needs) => {
  const root = makeRegistry({ wiki: { ...wiki, safety_level: 'high' } });
  await roster(['generate', '--root', root]);
  const catalog = JSON.parse(readFile(root, 'generated/catalog.json'));
  expect(catalog.tools.map((tool) => tool.auth_required)).toEqual([needs, needs]);
  const { diagnostics } = (await roster(['validate', '--format', 'json', '--root', root])).json();
  expect(diagnostics.some(({ rule }) => rule === 'auth-mismatch')).toBe(!needs);
});

test('diff reports a secret that became required for the server, not again for each tool', async () => {
  const root = committed(makeRegistry({ wiki: withInput({ secret: true, required: false }) }));
  writeTree(root, { 'registry/servers/wiki/server.yaml': withInput({ secret: true }) });
  const { changes } = (await roster(['diff', '--base', 'main', '--format', 'json'], { cwd: root })).json();
  expect(changes).toEqual([{ class: 'breaking', server: 'wiki', message: expect.stringContaining('WIKI_TOKEN') }]);
});
