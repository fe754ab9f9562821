import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { validate } from '../../../scripts/workspace/validate.ts';
import { tools } from '../../rules/builders.ts';
import { roster } from '../../support/cli.ts';
import { makeRegistry, readFile, TAXONOMY } from '../../support/registry.ts';

const FILE = 'registry/servers/ledger/server.yaml';
const HEAD = 'name: Ledger\ndescription: Reads the ledger.\nstatus: active\nsafety_level: low\n';
const NPM = 'sources:\n  - type: npm\n    package: ledger\n    version: 1.0.0\n';
const npm = (more) => [{ type: 'npm', package: 'ledger', version: '1.0.0', ...more }];
const TOKEN = 'inputs:\n  TOKEN: { secret: true }\n';
const token = { inputs: { TOKEN: { secret: true } }, sources: npm({ env: { TOKEN: '${TOKEN}' } }) };
const IMPORT = '"mcp-roster import FILE" turns a client\'s config into entries';
const unknown = (key, hint) => `"${key}" is not a known key here | ${hint}`;
const intoSources = (key) => unknown(key, `move it into an item of "sources"; or ${IMPORT}`);
const notAMapping = (key, what, hint) => `"${key}" must be a mapping of keys to values, not ${what} | ${hint}`;

function registryWith(lines, others) {
  const domains = [...TAXONOMY.domains, { id: 'vcs', name: 'Source control' }];
  const text = HEAD + (lines.startsWith('domain') ? '' : 'domain: finance\n') + lines;
  return makeRegistry({}, { [FILE]: text, 'domains_taxonomy.json': { ...TAXONOMY, domains }, ...others });
}

const messagesOf = (root) => validate({ root }).diagnostics.map(({ message, hint }) => `${message} | ${hint}`);

// What was written, every message in full, and the fields after --fix if it has one meaning.
test.each([
  [
    'a command at the top',
    'command: ledger-mcp\nargs: [serve]\nenv: { MODE: fast }\n',
    ['command', 'args', 'env'].map(intoSources),
    { sources: [{ type: 'command', command: 'ledger-mcp', args: ['serve'], env: { MODE: 'fast' } }] },
  ],
  [
    'an address at the top',
    'url: https://example.com/mcp\n',
    [intoSources('url')],
    { sources: [{ type: 'remote', url: 'https://example.com/mcp' }] },
  ],
  ['arguments beside the only source', `args: [a]\n${NPM}`, [intoSources('args')], { sources: npm({ args: ['a'] }) }],
  ['arguments beside two sources', `args: [a]\n${NPM}  - { type: command, command: a }\n`, [intoSources('args')]],
  ['a package at the top, whose type is not said', 'package: ledger\n', [intoSources('package')]],
  [
    "a client's config",
    'mcpServers:\n  ledger: { command: ledger }\n',
    [unknown('mcpServers', `an entry is one server, whose command or address goes under "sources"; ${IMPORT}`)],
  ],
  [
    'inputs under a source',
    `${NPM}    env: { TOKEN: "\${TOKEN}" }\n    inputs:\n      TOKEN: { secret: true }\n`,
    [unknown('inputs', '"inputs" belongs at the top of the file; a source uses an input as ${NAME}')],
    token,
  ],
  [
    'an input declared in env',
    `${NPM}    env: { TOKEN: { secret: true } }\n`,
    [
      '"TOKEN" must be text, not a mapping of keys to values | declare TOKEN under "inputs" at the top of the file, and write ${TOKEN} here',
    ],
    token,
  ],
  [
    'env on a remote',
    'sources:\n  - { type: remote, url: "https://example.com/mcp", env: { A: b } }\n',
    [unknown('env', 'a remote has no environment; send the value in "headers"')],
  ],
  [
    'version on an image',
    'sources:\n  - { type: image, image: "localhost:5000/ledger", version: 1.2.0 }\n',
    [unknown('version', 'an image\'s version is its tag, as in "image: NAME:TAG"')],
    { sources: [{ type: 'image', image: 'localhost:5000/ledger:1.2.0' }] },
  ],
  [
    'version on an image that has a tag',
    'sources:\n  - { type: image, image: "example/ledger:1.1.0", version: 1.2.0 }\n',
    [unknown('version', 'an image\'s version is its tag, as in "image: NAME:TAG"')],
  ],
  [
    'command on npm',
    `${NPM}    command: npx\n`,
    [
      unknown(
        'command',
        'the launcher follows from "type"; name the package\'s executable with "bin", and its arguments with "args"',
      ),
    ],
    { sources: npm() },
  ],
  ["a sibling type's key", `${NPM}    cwd: .\n`, [unknown('cwd', '"cwd" goes with the type command, not with npm')]],
  [
    'a key of the level below',
    'sources:\n  - { type: image, image: "example/ledger:1", user: nobody }\n',
    [unknown('user', '"user" belongs under "docker"')],
    { sources: [{ type: 'image', image: 'example/ledger:1', docker: { user: 'nobody' } }] },
  ],
  [
    "a domain's name",
    `domain: Source Control\n${NPM}`,
    ['"Source Control" is not a domain in domains_taxonomy.json | that is its name; write its id, vcs'],
    { domain: 'vcs' },
  ],
  [
    'double braces',
    `${TOKEN}${NPM}    env: { TOKEN: "{{TOKEN}}" }\n`,
    ['{{TOKEN}} is not a reference, so nothing fills it in | write ${TOKEN}'],
    token,
  ],
  [
    'double braces without quotes',
    `${TOKEN}${NPM}    env:\n      TOKEN: {{TOKEN}}\n`,
    ['a value that starts with "{{" needs quotes | for an input, write ${TOKEN}'],
    token,
  ],
  [
    "a client's reference",
    `${TOKEN}${NPM}    env:\n      TOKEN: \${env:TOKEN}\n`,
    ['${env:TOKEN} names no input | write ${TOKEN}'],
    token,
  ],
  [
    "a client's reference to nothing",
    `${NPM}    env:\n      TEAM: \${input:team-id}\n`,
    ['${input:team-id} names no input | write ${TEAM_ID}, and declare TEAM_ID under "inputs"'],
  ],
  [
    'a list for env',
    `${TOKEN}${NPM}    env: [TOKEN, MODE=a=b, { name: LEVEL, value: low }]\n`,
    [notAMapping('env', 'a list', 'write env: { TOKEN: "${TOKEN}", MODE: "a=b", LEVEL: "low" }')],
    { sources: npm({ env: { TOKEN: '${TOKEN}', MODE: 'a=b', LEVEL: 'low' } }) },
  ],
  [
    'a list for env that names a variable twice',
    `${NPM}    env: [A=1, A=2]\n`,
    [notAMapping('env', 'a list', 'write env: { A: "2" }')],
  ],
  [
    'a list for inputs',
    `inputs:\n  - name: TOKEN\n    secret: true\n${NPM}    env: { TOKEN: "\${TOKEN}" }\n`,
    [notAMapping('inputs', 'a list', 'write inputs: { TOKEN: { secret: true } }')],
    token,
  ],
  [
    'a list for tools',
    `${NPM}tools:\n  - { name: post, description: Posts. }\n`,
    [notAMapping('tools', 'a list', 'write tools: { post: { description: "Posts." } }')],
    { tools: { post: { description: 'Posts.' } } },
  ],
  [
    "a list of tools' names",
    `${NPM}tools: [post]\n`,
    [notAMapping('tools', 'a list', 'write tools: { post: { description: … } }')],
  ],
  [
    'a word for auth',
    'auth: oauth\nsources:\n  - { type: remote, url: "https://example.com/mcp" }\n',
    [notAMapping('auth', 'text', 'write auth: { type: oauth }')],
    { auth: { type: 'oauth' } },
  ],
  [
    "a package's page",
    'sources:\n  - { type: npm, package: "https://example.com/package/@acme/ledger", version: 1.0.0 }\n',
    [
      '"https://example.com/package/@acme/ledger" is not a valid npm package name | write its name alone, "@acme/ledger"',
    ],
  ],
  [
    'a repository as a package',
    'sources:\n  - { type: pypi, package: "https://example.com/acme/ledger", version: 1.0.0 }\n',
    [
      '"https://example.com/acme/ledger" is not a valid pypi package name | write its name; a repository is a source of the type git, and a running server one of the type remote',
    ],
  ],
  [
    'an inline schema',
    `${NPM}tools:\n  post: { description: Posts., input_schema: { type: object } }\n`,
    [
      '"input_schema" must be text, not a mapping of keys to values | save the schema in a file such as schemas/tools/TOOL.input.json, and give that path here',
    ],
  ],
  [
    'an absolute path',
    `path: /work/roster/servers/books\n${NPM}`,
    ['"/work/roster/servers/books" is not under servers/ | write it from the registry\'s root: servers/books'],
    { path: 'servers/books' },
  ],
])('%s', async (_, lines, messages, mended) => {
  const root = registryWith(lines, { 'servers/books/main.py': '' });
  const written = readFile(root, FILE);
  expect(messagesOf(root)).toEqual(messages);
  const { code } = await roster(['validate', '--fix', '--strict', '--root', root]);
  if (!mended) return expect([code, readFile(root, FILE)]).toEqual([1, written]);
  expect(messagesOf(root)).toEqual([]);
  expect(parse(readFile(root, FILE))).toMatchObject(mended);
});

test.each([
  [
    '"mcp_server_path": "https://example.com/acme/books"',
    '"https://example.com/acme/books" does not exist | this is a folder in the registry, such as servers/NAME; an address goes in "external_source"',
  ],
  [
    '"input_schema": { "type": "object" }',
    '"input_schema" must be text or null, not a mapping of keys to values | save the schema in a file such as schemas/tools/TOOL.input.json, and give that path here',
  ],
])('%s in tools_registry.json', (member, message) => {
  expect(messagesOf(makeRegistry({}, tools(member)))).toContain(message);
});

test('a hint does not repeat a credential', () => {
  const [message] = messagesOf(registryWith(`${NPM}    env: [DB_PASSWORD=plum]\n`));
  expect(message).toContain('write env: { DB_PASSWORD: … }');
});

test('what moves keeps its comments, and the file its BOM and line ends', async () => {
  const lines = 'command: ledger-mcp # built by us\nargs:\n  # quiet\n  - -q\n';
  const root = makeRegistry({}, { [FILE]: `\uFEFF${HEAD}domain: finance\n${lines}`.replaceAll('\n', '\r\n') });
  expect((await roster(['validate', '--fix', '--root', root])).code).toBe(0);
  const text = readFile(root, FILE);
  expect(text).toMatch(/^\uFEFFname/);
  expect(text).not.toMatch(/[^\r]\n/);
  expect(text.match(/#.*/g).sort()).toEqual(['# built by us', '# quiet']);
});

test('a JSON entry is rearranged too', async () => {
  const file = 'registry/servers/ledger/server.json';
  const root = makeRegistry({}, { [file]: { ...parse(HEAD), domain: 'finance', url: 'https://example.com/mcp' } });
  await roster(['validate', '--fix', '--root', root]);
  expect(JSON.parse(readFile(root, file)).sources).toEqual([{ type: 'remote', url: 'https://example.com/mcp' }]);
});
