import fc from 'fast-check';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { ConfigFile } from '../../scripts/clients/config-file.ts';
import { formatConfig } from '../../scripts/clients/document.ts';
import { caseCount } from '../support/case-count.ts';
import { CLIENT_IDS, clientOf, configure } from './support.ts';

const fields = (version = '1.0.0', env = { TOKEN: '${TOKEN}', MODE: 'fast' }) => ({
  inputs: { TOKEN: { secret: true } },
  sources: [{ type: 'npm', package: 'ledger', version, env }],
});
const open = (client, text) => new ConfigFile(clientOf(client), 'config', text);
const serversFor = (client, ids, given = fields()) => ids.map((id) => configure(client, given, { id }));
const placed = (servers) => servers.map((server) => ({ server }));
const write = (client, text, given) => open(client, text).with(placed(serversFor(client, ['ledger'], given)));
const remove = (client, text, ...ids) => open(client, text).with([], new Set(ids));

function isSubsequence(part, whole) {
  let found = 0;
  for (const character of whole.split('')) if (character === part[found]) found++;
  return found === part.length;
}

function expectRoundTrip(client, original, ids = ['ledger', 'a.b']) {
  const servers = serversFor(client, ids);
  const written = open(client, original).with(placed(servers));
  const parsed = (client === 'codex' ? parseToml : parseJsonc)(written.replace('\uFEFF', ''));
  for (const { id, entry } of servers) expect(parsed[clientOf(client).key][id]).toEqual(entry);
  expect(isSubsequence(original, written)).toBe(true);
  if (original.includes('\r\n')) expect(written).not.toMatch(/(?<!\r)\n/);
  expect(open(client, written).with(placed(servers))).toBe(written);
  expect(remove(client, written, ...ids)).toBe(original);
  expect(ids.reduce((text, id) => remove(client, text, id), written)).toBe(original);
}

const asSaved = (text) => [text, text.replaceAll('\n', '\r\n'), `\uFEFF${text}`, text.trimEnd()];

test.each(CLIENT_IDS)('a new file for %s is the printed config', (client) => {
  const servers = serversFor(client, ['ledger', 'wiki']);
  expect(open(client, '').with(placed(servers))).toBe(formatConfig(clientOf(client), servers));
});

describe('writing only adds, a second time changes nothing, and removing restores every byte', () => {
  test.each([
    '{}\n',
    '{"servers":{"mine":{"command":"é"}},"n":1.10}\n',
    '{ "theme": "dark" }\n',
    '{\n\t"servers": {},\n\t"inputs": []\n}\n',
    '{\n    "inputs": [{ "id": "mine" }],\n    "servers": {\n        "mine": {} // mine\n    }\n}\n',
    '// top\n{\n  /* a */ "a": 1, // b\n  "servers": {\n    "mine": { "args": [1,2,], },\n    // "off": {},\n  },\n}\n// end\n',
    '{\n  // nothing yet\n}\n',
    '{\n  "servers": {\n    // nothing yet\n  }\n}\n',
    '{\n  "__proto__": { "a": 1 },\n  "servers": { "constructor": {}, "7": {} }\n}\n',
  ])('JSON: %j', (text) => {
    for (const saved of asSaved(text)) expectRoundTrip('vscode', saved);
  });

  test.each([
    '# only a comment\n',
    'model = "a" # why\nbig = 9007199254740991\nwhen = 2026-01-02\n\n\n',
    '[mcp_servers]\n\n[mcp_servers.mine] # mine\ncommand = \'x\'\nargs = [\n  "a", # b\n]\n\n[tui]\nnotes = """\n[mcp_servers.ledger]\n"""\n',
    'mcp_servers.mine.command = "x"\n[[hooks]]\nname = "é 😀"\n',
  ])('TOML: %j', (text) => {
    for (const saved of asSaved(text)) expectRoundTrip('codex', saved);
  });

  test('JSON, with comments and commas anywhere', () => {
    const gap = fc.constantFrom('', ' ', '\n  ', ' // note, }\n  ', ' /* , */ ');
    const object = (members) =>
      fc
        .tuple(fc.shuffledSubarray(members), fc.array(gap, { minLength: 12, maxLength: 12 }), fc.boolean())
        .map(([chosen, gaps, comma]) => {
          const items = chosen.map((member, index) => `${gaps[index]}${member}${gaps[index + 4]}`);
          return items.length === 0 ? '{}' : `{${items.join(',')}${comma ? ',' : ''}${gaps[11]}}`;
        });
    const files = object(['"a": {}', '"b": { "url": "https://example.com" }']).chain((servers) =>
      object([`"servers": ${servers}`, '"theme": "//"', '"inputs": [{ "id": "a" }]']),
    );
    fc.assert(
      fc.property(files, (text) => expectRoundTrip('vscode', text)),
      { seed: 4, numRuns: caseCount(60, 300) },
    );
  });
});

describe("an update changes what differs, and keeps the user's keys and comments", () => {
  test('JSON', () => {
    const before = `{ "mcpServers": {
  "ledger": {
    // pinned
    "command": "npx", "trust": true,
    "args": ["-y", "ledger@0.9.0"],
    "env": { "OLD": "1", "MODE": "fast" /* keep */ }
  }
} }`;
    expect(write('gemini', before, fields('1.0.0', { MODE: 'fast' }))).toBe(`{ "mcpServers": {
  "ledger": {
    // pinned
    "command": "npx", "trust": true,
    "args": ["-y", "ledger@1.0.0"],
    "env": { "MODE": "fast" /* keep */ }
  }
} }`);
  });

  test('TOML', () => {
    const before = `[mcp_servers.ledger] # books
url = "https://example.com"
enabled   = false # for now

# approvals
[mcp_servers.ledger.tools.post]
approval_mode = "prompt"
`;
    expect(write('codex', before)).toBe(`[mcp_servers.ledger] # books
enabled   = false # for now
command = "npx"
args = [ "-y", "ledger@1.0.0" ]
env_vars = [ "TOKEN" ]

[mcp_servers.ledger.env]
MODE = "fast"

# approvals
[mcp_servers.ledger.tools.post]
approval_mode = "prompt"
`);
  });

  test.each([
    '[mcp_servers]\nledger = { command = "old", enabled = false }\nmine = { command = "x" }\n',
    'mcp_servers.ledger.enabled = false\nmcp_servers.mine.command = "x"\n',
    '[mcp_servers.ledger.env]\nMODE = "slow"\n[mcp_servers.mine]\ncommand = "x"\n["mcp_servers" . \'ledger\']\nenabled = false',
    '[mcp_servers.ledger]\nenabled = false\nenv.MODE = "slow"\n[mcp_servers.mine]\ncommand = "x"\n',
  ])('TOML in another layout: %j', (before) => {
    const mine = { command: 'x' };
    const ledger = { ...configure('codex', fields()).entry, enabled: false };
    expect(parseToml(write('codex', before)).mcp_servers).toEqual({ ledger, mine });
    expect(parseToml(remove('codex', before, 'ledger')).mcp_servers).toEqual({ mine });
  });

  test('a question that is no longer asked goes, unless another server refers to it', () => {
    const written = write('vscode', '');
    expect(parseJsonc(write('vscode', written, fields('1.0.0', {}))).inputs).toEqual([]);
    const shared = written.replace('"servers": {', '"servers": { "mine": { "url": "${input:ledger.TOKEN}" },');
    expect(parseJsonc(remove('vscode', shared, 'ledger')).inputs).toHaveLength(1);
  });
});

test.each([
  [
    'vscode',
    '{ "servers": { "ledger": { "type": "stdio", "command": "npx", "args": [\n  "-y", // ask nothing\n  "ledger@1.0.0" // reviewed\n], "env": { "MODE": "fast" /* usual */ } } } }',
  ],
  [
    'codex',
    '[mcp_servers.ledger]\nargs = [\n  "-y", # ask nothing\n  "ledger@1.0.0",\n] # reviewed\ncommand = "npx"\n[mcp_servers.ledger.env] # mine\nMODE = "fast" # usual\n',
  ],
  ['codex', '[mcp_servers.ledger]\ncommand = "npx"\nenv = { MODE = "fast" } # usual\nargs = ["-y", "ledger@1.0.0"]\n'],
])('in a file for %s, a new pin and a new value change only their own text', (client, text) => {
  const expected = text.replace('1.0.0', '2.0.0').replace('fast', 'slow');
  expect(write(client, text, fields('2.0.0', { MODE: 'slow' }))).toBe(expected);
});

test("removing a server leaves its neighbours' comments", () => {
  const before = '{ "mcp": {\n  "a": {}, // about a\n  "ledger": {}, "b": {}\n} }';
  expect(remove('opencode', before, 'ledger')).toBe('{ "mcp": {\n  "a": {}, // about a\n   "b": {}\n} }');
  const toml = '[mcp_servers.ledger]\nurl = "a"\n\n# about b\n[mcp_servers.b]\nurl = "b"\n';
  expect(remove('codex', toml, 'ledger')).toBe('# about b\n[mcp_servers.b]\nurl = "b"\n');
});

test('a file with mixed line endings is restored too', () => {
  for (const text of ['a = 1\nb = 2\r\n', 'a = 1\r\nb = 2\n']) {
    expect(remove('codex', write('codex', text), 'ledger')).toBe(text);
  }
});

test('a file of only comments gets an object after them', () => {
  expect(write('zed', '// settings')).toMatch(/^\/\/ settings\n\{\n {2}"context_servers"/);
});

test.each([
  ['gemini', '{\n  "key": "hunter2" "b": 1\n}', 'config:2:20: a "," is missing before this'],
  ['gemini', '/* open', 'config:1:'],
  ['gemini', '{ "a": 1, "a": 2 }', '"a" appears twice'],
  ['claude-code', '{ // note\n}', 'JSON does not allow comments'],
  ['cursor', '[]', 'does not hold a JSON object'],
  ['cursor', '{ "mcpServers": [] }', 'does not hold servers by name'],
  ['vscode', '{ "inputs": {} }', '"inputs" in config is not a list'],
  ['codex', 'a = 1\nkey = "hunter2', 'config:2:'],
  ['codex', '[[mcp_servers]]\nname = "a"', 'does not hold servers by name'],
  ['codex', 'mcp_servers = { a = { url = "b" } }', 'cannot be edited safely'],
])('%s refuses %j, without quoting it', (client, text, message) => {
  expect(() => write(client, text)).toThrow(message);
  expect(() => write(client, text)).not.toThrow('hunter2');
});
