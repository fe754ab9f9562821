import { globSync } from 'glob';
import { expect, test } from 'vitest';
import { roster, rosterProcess } from '../../support/cli.ts';
import { entry, makeRegistry, readFile } from '../../support/registry.ts';

const TOOLS = 'registry/tools_registry.json';
const addTool = (root, line, ...more) => roster(['add-tool', ...line.split(' '), ...more], { cwd: root });
const toolsIn = (root) => JSON.parse(readFile(root, TOOLS)).tools;
const findings = async (root) => (await roster(['validate', '--format', 'json'], { cwd: root })).json().diagnostics;
const contents = (root) =>
  globSync('**', { cwd: root, dot: true, nodir: true })
    .sort()
    .map((file) => [file, readFile(root, file)]);

const OWN = { ledger: entry({ path: 'servers/books', safety_level: 'high', auth: { type: 'oauth' } }) };
const CODE = { 'servers/books/main.js': '' };
const inputSchema = { type: 'object', properties: { account: { type: 'string' } }, required: ['account'] };
const LOCK = {
  'registry/servers/ledger/tools.lock.json': {
    schema_version: 1,
    source: 'npm',
    protocol: '2025-06-18',
    tools: [{ name: 'balance', description: 'Gives a balance.', inputSchema, digest: `sha256:${'a'.repeat(64)}` }],
  },
};

test.each(['ledger.post_entry', 'books.post_entry --server ledger', 'books.post_entry --path ./servers/books/'])(
  'add-tool %s takes the rest from its server, and passes',
  async (line) => {
    const root = makeRegistry(OWN, CODE);
    expect(await addTool(root, line, '--description', 'Posts.')).toMatchObject({ code: 0 });
    const [tool] = toolsIn(root);
    expect(tool).toMatchObject({
      name: 'Post entry',
      description: 'Posts.',
      domain: 'finance',
      status: 'active',
      safety_level: 'high',
      auth_required: true,
      auth_type: 'oauth',
      mcp_server_path: 'servers/books',
    });
    for (const path of [tool.input_schema, tool.output_schema])
      expect(JSON.parse(readFile(root, path)).type).toBe('object');
    expect(await findings(root)).toEqual([]);
  },
);

test("a packaged server's tool joins it, and starts from its lock", async () => {
  const root = makeRegistry({ ledger: entry() }, LOCK);
  await addTool(root, 'ledger.balance --safety-level medium');
  await roster(['generate'], { cwd: root });
  expect(JSON.parse(readFile(root, 'generated/catalog.json')).tools).toMatchObject([
    {
      id: 'ledger.balance',
      server: 'ledger',
      description: 'Gives a balance.',
      safety_level: 'medium',
      output_schema: null,
    },
  ]);
  expect(JSON.parse(readFile(root, 'schemas/tools/ledger/balance.input.json'))).toEqual(inputSchema);
});

test('a tool that our own locked server lacks so far is a stub, and passes', async () => {
  const root = makeRegistry(OWN, { ...CODE, ...LOCK });
  expect((await addTool(root, 'ledger.post')).stderr).toContain('ledger.post is a stub');
  expect(await findings(root)).toEqual([]);
});

test('a BOM, CRLF, tabs, key order and a schema that is there already are kept', async () => {
  const head =
    '\uFEFF{\r\n\t"tools": [\r\n\t\t{"id":"books.read", "name":"R","description":"Reads.","domain":"code","status":"stub","safety_level":"low","auth_required":false,"mcp_server_path":"servers/books"}';
  const tail = '\r\n\t],\r\n\t"version":"7",\r\n\t"last_updated": "2020-01-01T00:00:00Z"\r\n}';
  const schema = 'schemas/tools/ledger/post.input.json';
  const root = makeRegistry(OWN, { ...CODE, [TOOLS]: head + tail, [schema]: '{"type":"object"}' });
  await addTool(root, 'ledger.post');
  const text = readFile(root, TOOLS);
  expect(text.startsWith(`${head},\r\n\t\t{\r\n\t\t\t"id": "ledger.post",\r\n`)).toBe(true);
  expect(text).toMatch(/\r\n\t],\r\n\t"version":"7",\r\n\t"last_updated": "(?!2020)[^"]+"\r\n}$/);
  expect(readFile(root, schema)).toBe('{"type":"object"}');
});

test('two at once both arrive', async () => {
  const root = makeRegistry(OWN, CODE);
  await Promise.all(['ledger.a', 'ledger.b'].map((id) => rosterProcess(['add-tool', id], { cwd: root })));
  expect(
    toolsIn(root)
      .map(({ id }) => id)
      .sort(),
  ).toEqual(['ledger.a', 'ledger.b']);
});

const described = '--description Posts. --domain code --safety-level low';
test.each([
  ['no server and no flags', 'tides.forecast', 2, 'add-tool needs --description, --domain and --safety-level'],
  ['an unknown server', 'a.b --server ledgr', 2, 'did you mean "ledger"?'],
  ['an id that is a path', '../a', 2, 'is not a valid tool id'],
  ['a name that the package does not list', 'ledger.balanse', 1, 'did you mean "balance"?'],
  ['a tool that an entry declares', 'notes.read --server wiki', 1, 'the tool wiki.read exists already'],
  ['an unknown domain', 'wiki.edit --domain finanse', 1, 'did you mean "finance"?'],
  ['a path outside', `a.b --path ../b ${described}`, 1, 'leaves the registry'],
  ['an active tool with no code', `a.b --status active ${described}`, 1, '"servers/a" does not exist'],
  ['a token', `wiki.edit --description ghp_${'aB3dE6gH9'.repeat(4)}`, 1, 'leaked-token'],
  ['a list that does not parse', 'wiki.edit', 1, `${TOOLS} has errors`, { [TOOLS]: '{' }],
  ['a file in place of the schemas', 'wiki.edit', 1, 'cannot write', { schemas: '' }],
])('with %s, it says so and writes nothing', async (_, line, code, message, files = {}) => {
  const wiki = entry({ tools: { read: { description: 'Reads.' } } });
  const root = makeRegistry({ ledger: entry(), wiki }, { ...LOCK, ...files });
  const before = contents(root);
  expect(await addTool(root, line)).toMatchObject({ code, stderr: expect.stringContaining(message) });
  expect(contents(root)).toEqual(before);
});
