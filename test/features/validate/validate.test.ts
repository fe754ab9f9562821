import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI, roster } from '../../support/cli.ts';
import { entryText, expectFindings, GITHUB_TOKEN, LEDGER } from '../../support/marked.ts';
import { entry, makeRegistry, readFile, scratch } from '../../support/registry.ts';

const validate = (root, ...args) => roster(['validate', '--root', root, ...args]);
const unpinned = entry({ sources: [{ type: 'npm', package: 'ledger' }] });

test.each([
  'auth: { type: oauth, client_id: app, client_secret: 90817263 }',
  'auth: { type: oauth, client_id: app, client_secret: a90817263 }',
  'inputs: { PIN: { secrett: true, default: a90817263 } }',
])('no reporter repeats the credential in %s', async (line) => {
  const root = makeRegistry({ ledger: entryText(line) });
  for (const format of ['pretty', 'json']) {
    const { code, stdout } = await roster(['validate', '--root', root, '--format', format]);
    expect([code, stdout.includes('90817263')]).toEqual([1, false]);
  }
});

test('five unrelated mistakes in three files, one of which does not parse, give five findings', () => {
  expectFindings(
    {
      'registry/config.yaml': 'profiles: { all: { servers: [broken, ledger, wiki] } }',
      'registry/servers/broken/server.yaml': entryText('tags:\n»\t- a'),
      [LEDGER]: entryText('status: »live\ndomain: »finanse\ndependencies: { required: [broken] }'),
      'registry/servers/wiki/server.yaml': entryText(
        'status: active\ninputs: { SPACE: {} }\nsources:\n  - { type: npm, »pakage: wiki, args: ["${SPACE}"] }\n  - { type: remote, url: »"https://${HOST}/mcp" }',
      ),
    },
    ['error syntax', 'error invalid-value', 'error unknown-domain', 'error unknown-key', 'error undeclared-input'],
  );
});

test('a mistake in a merged or aliased part is reported once, where it is written', () => {
  const lines =
    'x-base: &base { type: npm, package: a, version: »1.10 }\nsources:\n  - { <<: *base, architecture: linux-amd64 }\n  - *base';
  expectFindings({ [LEDGER]: entryText(lines) }, ['error wrong-type']);
});

describe('reports', () => {
  const files = { [LEDGER]: entryText('tags: [台帳, 1.10]\ndomain: finanse') };

  test('pretty shows the line, the help and a count by domain and status', async () => {
    const { code, stdout, stderr } = await validate(makeRegistry({ wiki: entry() }, files));
    expect([code, stderr]).toEqual([1, '']);
    expect(stdout).toBe(`error[wrong-type]: an item of "tags" must be text, but 1.10 is read as the number 1.1
  --> registry/servers/ledger/server.yaml:5:12
   |
 5 | tags: [台帳, 1.10]
   |              ^^^^
   = help: write "1.10"

error[unknown-domain]: "finanse" is not a domain in domains_taxonomy.json
  --> registry/servers/ledger/server.yaml:6:9
   |
 6 | domain: finanse
   |         ^^^^^^^
   = help: did you mean "finance"?

By domain: finance 1, finanse 1
By status: active 1, stub 1
Not valid: 2 servers and 0 tools; 2 errors, 0 warnings
Run validate with --fix to mend 1 of them.
`);
  });

  test('json has the counts and a pointer for each finding', async () => {
    const report = (await validate(makeRegistry({}, files), '--format', 'json')).json();
    expect(report).toMatchObject({ ok: false, counts: { servers: 1, tools: 0, errors: 2, warnings: 0 } });
    expect(report.diagnostics[0].pointer).toBe('/tags/1');
    expect(report.diagnostics[1]).toEqual({
      rule: 'unknown-domain',
      severity: 'error',
      message: '"finanse" is not a domain in domains_taxonomy.json',
      file: LEDGER,
      line: 6,
      column: 9,
      pointer: '/domain',
      hint: 'did you mean "finance"?',
    });
  });

  test('sarif locates each result and describes its rule', async () => {
    const {
      $schema,
      runs: [run],
    } = (await validate(makeRegistry({}, files), '--format', 'sarif')).json();
    expect($schema).toMatch(/sarif-2\.1\.0\.json$/);
    expect(run.results[1]).toMatchObject({
      ruleId: 'unknown-domain',
      level: 'error',
      locations: [
        {
          physicalLocation: {
            artifactLocation: { uri: LEDGER },
            region: { startLine: 6, startColumn: 9, endLine: 6, endColumn: 16 },
          },
        },
      ],
    });
    expect(run.tool.driver.rules.find(({ id }) => id === 'unknown-domain')).toMatchObject({
      fullDescription: { text: expect.stringContaining('taxonomy') },
      help: { text: expect.stringContaining('registry/config.yaml') },
    });
  });

  test('github names files from the top of the repository, and no entry can start a command of its own', async () => {
    const root = makeRegistry({ 'a,b::c': entry({ domain: 'x\n::add-mask::y 100% ##[error]z' }) });
    const { stdout } = await roster(['validate', '--root', root, '--format', 'github'], {
      env: { GITHUB_WORKSPACE: dirname(root) },
    });
    const commands = stdout.split('\n').filter((line) => line.trimStart().startsWith('::'));
    const file = `${root.split('/').at(-1)}/registry/servers/a%2Cb%3A%3Ac/server.yaml`;
    expect(commands.map((line) => line.split('::')[1])).toEqual([
      `error file=${file},line=1,col=1,title=invalid-id`,
      `error file=${file},line=4,col=1,title=unknown-domain`,
    ]);
    expect(commands[1]).toContain('/server.yaml:4: ');
    expect(commands[1]).toContain('x%0A::add-mask::y 100%25');
    expect(stdout).not.toContain('##[');
  });

  test('an id defined twice shows both places', async () => {
    const manager =
      'servers:\n  ledger: { name: A, description: B, category: code, source: { type: registry, image: "a/b:1" } }';
    const { stdout } = await validate(makeRegistry({ ledger: entry() }, { 'registry/more.yaml': manager }));
    expect(stdout).toContain('--> registry/more.yaml:2:3');
    expect(stdout).toContain(`::: ${LEDGER}:1:1`);
  });

  test("an entry's control characters never reach the terminal", async () => {
    const { stdout } = await validate(makeRegistry({}, { [LEDGER]: entryText('domain: "\\e[2J\u202E"') }));
    expect(stdout).toContain('\\u001B[2J\\u202E');
    expect(stdout).not.toContain('\u001B');
    expect(stdout).not.toContain('\u202E');
  });
});

describe.each(['pretty', 'json', 'github', 'sarif'])('%s masks', (format) => {
  test.each([
    ['a token in a value that another finding quotes', `domain: ${GITHUB_TOKEN}`, GITHUB_TOKEN],
    ['a token used as a key', `${GITHUB_TOKEN}: 1`, GITHUB_TOKEN],
    ['a token on a line that does not parse', `notes: [${GITHUB_TOKEN}, @]`, GITHUB_TOKEN],
    [
      'a token that the frame cuts through',
      `x-a: { b: ${GITHUB_TOKEN}, c: ${'z'.repeat(90)}, b: 1 }`,
      GITHUB_TOKEN.slice(-12),
    ],
    [
      "a secret's default, beside another finding",
      'inputs: { A: { secret: true, default: swordfish, colour: red } }',
      'swordfish',
    ],
    ["a secret's default of the wrong type", 'inputs: { A: { secret: true, default: 902114 } }', '902114'],
    [
      "a secret's default in an input with a bad name",
      'inputs: { a-b: { secret: true, default: swordfish } }',
      'swordfish',
    ],
    [
      "a secret's default in a file that does not parse",
      'inputs: { A: { secret: true, default: swordfish, b: ${X} } }',
      'swordfish',
    ],
  ])('%s', async (_, lines, secret) => {
    const { code, stdout, stderr } = await validate(
      makeRegistry({}, { [LEDGER]: entryText(lines) }),
      '--format',
      format,
    );
    expect(code).toBe(1);
    expect(stdout).toContain('server.yaml');
    expect(stdout + stderr).not.toContain(secret);
  });
});

describe('severities and exit codes', () => {
  test('a warning passes, unless --strict or the settings say otherwise', async () => {
    const root = makeRegistry({ ledger: unpinned });
    expect((await validate(root)).code).toBe(0);
    expect((await validate(root, '--strict')).code).toBe(1);
    const raised = makeRegistry({ ledger: unpinned }, { 'registry/config.yaml': { rules: { unpinned: 'error' } } });
    expect((await validate(raised)).code).toBe(1);
    const off = makeRegistry({ ledger: unpinned }, { 'registry/config.yaml': { rules: { unpinned: 'off' } } });
    expect((await validate(off, '--strict')).code).toBe(0);
  });

  test('the root is found from a subfolder', async () => {
    const cwd = join(makeRegistry({ ledger: entry() }), 'registry/servers/ledger');
    expect((await roster(['validate'], { cwd })).stdout).toContain('Valid: 1 server');
  });

  test.each([[['validate']], [['validate', '--root', 'gone']], [['validate', '--format', 'xml']], [['valdate']], [[]]])(
    'wrong usage, or nothing to work on, is exit 2 with no stack trace: %j',
    async (args) => {
      const cwd = join(scratch(), 'empty');
      mkdirSync(cwd);
      const { code, stdout, stderr } = await roster(args, { cwd });
      expect([code, stdout]).toEqual([2, '']);
      expect(stderr).toMatch(/error|Usage/);
      expect(stderr).not.toMatch(/^\s+at /m);
    },
  );
});

describe('pipes', () => {
  const manyFindings = () =>
    makeRegistry({ ledger: entry({ tags: Array.from({ length: 5000 }, (_, index) => index) }) });

  test('large output is complete', async () => {
    expect((await validate(manyFindings(), '--format', 'json')).json().diagnostics).toHaveLength(5000);
  });

  test('a reader that stops early gets no complaint', async () => {
    const child = spawn(process.execPath, [CLI, 'validate', '--root', manyFindings()]);
    child.stdout.once('data', () => child.stdout.destroy());
    const [complaints] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
    expect([complaints, child.exitCode]).toEqual([[], 1]);
  });
});

describe('--fix', () => {
  const before = `\uFEFF# Ours.
name:   Ledger   # spaced out
descripton: Reads the ledger.
domain: Finance
status: active
safety-level: low

inputs:
  SIZE: { required: "false" }
sources:
  - registry_type: npm
    package: @example/ledger  # scoped
    version: 1.10
    args: [[--size, \${SIZE}], 80]
  - { type: remote, url: "https://example.com", transportType: 'streamableHttp' }`;
  const after = `\uFEFF# Ours.
name:   Ledger   # spaced out
description: Reads the ledger.
domain: finance
status: active
safety_level: low

inputs:
  SIZE: { required: false }
sources:
  - type: npm
    package: "@example/ledger"  # scoped
    version: "1.10"
    args: [[--size, "\${SIZE}"], "80"]
  - { type: remote, url: "https://example.com", transport: "streamable-http" }`;

  test.each(['\n', '\r\n'])('changes only the mistakes, and a second run changes nothing (%j)', async (newline) => {
    const root = makeRegistry({}, { [LEDGER]: before.replaceAll('\n', newline) });
    expect((await validate(root, '--fix')).code).toBe(0);
    expect(readFile(root, LEDGER)).toBe(after.replaceAll('\n', newline));
    expect((await validate(root, '--fix')).stderr).toBe('Fixed 0 problems.\n');
  });

  test('mends JSON in place', async () => {
    const file = 'registry/servers/a/server.json';
    const text =
      '{\n\t"Name": "A", "description": "B", "domain": "code",\n\t"status": "stub", "safety_level": "low", "version": 2.0,\n}';
    const root = makeRegistry({}, { [file]: text });
    expect((await validate(root, '--fix')).code).toBe(0);
    expect(readFile(root, file)).toBe(text.replace('Name', 'name').replace('2.0,', '"2.0"'));
  });

  test('never guesses a status, a safety level, auth or a misspelt domain', async () => {
    const text = entryText('status: production\nsafety_level: Hihg\nauth: { type: oauth2 }\ndomain: finanse');
    const root = makeRegistry({}, { [LEDGER]: text });
    expect((await validate(root, '--fix', '--format', 'json')).json().counts.errors).toBe(4);
    expect(readFile(root, LEDGER)).toBe(text);
  });

  test('never makes a key appear twice', async () => {
    const root = makeRegistry({}, { [LEDGER]: entryText('Notes: one\nnotse: two') });
    const { diagnostics } = (await validate(root, '--fix', '--format', 'json')).json();
    expect(diagnostics.map(({ rule }) => rule)).toEqual(['unknown-key']);
  });
});
