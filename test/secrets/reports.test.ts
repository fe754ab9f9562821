import { describe, expect, test } from 'vitest';
import { roster } from '../support/cli.ts';
import { entryText, GITHUB_TOKEN, LEDGER } from '../support/marked.ts';
import { entry, makeRegistry } from '../support/registry.ts';

const KEY = 'q7c41d7e09b2a85f63zk';
const FORMATS = ['pretty', 'json', 'github', 'sarif'];
const DECISIONS = ['--domain', 'code', '--safety-level', 'low', '--status', 'active'];
const npm = (lines) => `sources:\n  - type: npm\n    package: ledger\n    version: 1.0.0\n    ${lines}`;
const remote = (lines) => `sources:\n  - type: remote\n    ${lines}`;
const headers = (lines) => remote(`url: https://a.example\n    headers:\n      ${lines}`);

/** Every run of six characters of a secret that an output shows. */
function shownOf(secret, output) {
  const runs = Array.from({ length: secret.length - 5 }, (_, start) => secret.slice(start, start + 6));
  return runs.filter((run) => output.includes(run));
}

describe('no report shows', () => {
  test.each([
    ['a header in a block scalar', headers(`Cookie: |\n        id=${KEY}`)],
    ['a header that is folded in two', headers(`X-Id: >\n        Bearer\n        ${KEY}`)],
    ['a whole header line used as a key', headers(`"Authorization: Bearer ${KEY}": x`)],
    ['the query of a URL that is refused', remote(`url: ftp://a.example/?access_token=${KEY}`)],
    ['an encoded query of a URL that is refused', remote(`url: a.example/?to=%2F%3Fkey%3D${KEY}`)],
    ['a key in a URL that another rule quotes', remote(`url: http://a.example/?sig=1&apikey=${KEY}`)],
    ['a password with an @ in it', remote(`url: ftp://app:a@${KEY}@a.example/`)],
    ['a password that starts with $', npm(`args: ["postgres://app:$${KEY}@db/app"]`)],
    ['a flag and its value in one argument', npm(`args: ["--token ${KEY}"]`)],
    ['an argument beside a mistake', npm(`args: [--api-key, ${KEY}, 7]`)],
    ['an argument in a source that is dropped whole', `sources: [{ type: npn, args: ["-H", "Bearer ${KEY}"] }]`],
    ['a variable written as in a shell', npm(`env: { DB_PASS=${KEY} }`)],
    ['a list of variables', npm(`env: [API_KEY_EU=${KEY}]`)],
    ['an escaped value beside a mistake', npm(`env: { DSN: "pwd=1;password\\u003d${KEY}", PORT: 80 }`)],
    ['a number after a flag', npm('args:\n      - --password\n      - 0908172635'), '908172635'],
    ["a secret's choices", `inputs: { A: { secret: true, choices: [${KEY}], colour: red } }`],
    ["a secret's choices of the wrong type", 'inputs:\n  A:\n    secret: true\n    choices: [908172635]', '908172635'],
    ['a value that needs quotes', npm(`env:\n      DB_PASS: @${KEY}`)],
    ['a value that is read as an alias', npm(`env:\n      DB_PASS: *${KEY}`)],
    ['a value with a colon in it', npm(`env:\n      DB_PASS: ab: ${KEY}`)],
    ['an item that needs quotes, below its flag', npm(`args:\n      - --password\n      - %${KEY}`)],
    ['a value that needs quotes, below its key', npm(`env:\n      DB_PASS:\n        @${KEY}`)],
    ['a token behind %20 in a quoted value', `domain: Bearer%20${GITHUB_TOKEN}`, GITHUB_TOKEN],
    ['a token with an escape in a quoted value', `domain: "\\x67${GITHUB_TOKEN.slice(1)}"`, GITHUB_TOKEN],
  ])('%s', async (_, lines, secret = KEY) => {
    const root = makeRegistry({}, { [LEDGER]: entryText(lines) });
    for (const flags of [...FORMATS.map((format) => ['--format', format]), ['--fix']]) {
      const { stdout, stderr } = await roster(['validate', '--root', root, ...flags]);
      if (flags[0] !== '--fix') expect(stdout).toContain('server.yaml');
      expect(shownOf(secret, stdout + stderr)).toEqual([]);
    }
  });

  test('a credential when its rule is off', async () => {
    const files = {
      [LEDGER]: entryText(remote(`url: ftp://a.example/?key=${KEY}`)),
      'registry/config.yaml': { rules: { 'literal-secret': 'off' } },
    };
    const { code, stdout } = await roster(['validate', '--root', makeRegistry({}, files)]);
    expect([code, shownOf(KEY, stdout)]).toEqual([1, []]);
  });

  test.each(['pretty', 'json'])('the key of a server that import refuses, as %s', async (format) => {
    const cwd = makeRegistry({}, { 'mcp.json': { mcpServers: { wiki: { url: `wiki.example/mcp?key=${KEY}` } } } });
    const { code, stdout, stderr } = await roster(['import', 'mcp.json', ...DECISIONS, '--format', format], { cwd });
    expect([code, shownOf(KEY, stdout + stderr)]).toEqual([1, []]);
    expect(stdout + stderr).toContain('wiki.example');
  });
});

test("a severity that is misspelt for a rule about secrets is quoted, since it is no secret's value", async () => {
  const root = makeRegistry({ ledger: entry() }, { 'registry/config.yaml': { rules: { 'literal-secret': 'warn' } } });
  expect((await roster(['validate', '--root', root])).stdout).toContain('"warn" is not an allowed value');
});

test.each([
  ['an argument', { args: ['--api-key', KEY] }],
  ['a connection string', { env: { DSN: `host=db password=${KEY}` } }],
  ['a variable that only mentions a key', { env: { API_KEY_2: KEY } }],
])("an entry gets the same warning as a client's file for %s", async (_, fields) => {
  const cwd = makeRegistry(
    { ledger: entry({ sources: [{ type: 'command', command: 'ledger', ...fields }] }) },
    { 'mcp.json': { mcpServers: { ledger: { command: 'ledger', ...fields } } } },
  );
  const warningsOf = async (...files) => {
    const { diagnostics } = (await roster(['validate', ...files, '--format', 'json'], { cwd })).json();
    return diagnostics.map(({ rule, message }) => `${rule}: ${message}`);
  };
  expect(await warningsOf()).toEqual([expect.stringMatching(/^literal-secret: /)]);
  expect(await warningsOf('mcp.json')).toEqual(await warningsOf());
});

test.each([
  ['a variable that the first release reported', { env: { API_KEY: KEY } }, {}, 1],
  ['a name that it did not', { env: { DB_PASS: KEY } }, {}, 0],
  ['an argument', { args: ['--token', KEY] }, {}, 0],
  ["a secret's choices", { env: { A: '${A}' } }, { A: { secret: true, choices: [KEY] } }, 0],
])('as an error, %s fails validate, and generate only if it always did', async (_, fields, inputs, generateCode) => {
  const root = makeRegistry(
    { ledger: entry({ inputs, sources: [{ type: 'command', command: 'ledger', ...fields }] }) },
    { 'registry/config.yaml': { rules: { 'literal-secret': 'error' } } },
  );
  expect((await roster(['validate', '--root', root])).code).toBe(1);
  expect((await roster(['generate', '--root', root])).code).toBe(generateCode);
});
