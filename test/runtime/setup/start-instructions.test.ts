import fc from 'fast-check';
import { expect, test } from 'vitest';
import { serversInReadme } from '../../../scripts/runtime/setup/readme.ts';
import { findStartInstructions } from '../../../scripts/runtime/setup/start-instructions.ts';
import { scratch, writeTree } from '../../support/registry.ts';

const block = (mcpServers) => `\`\`\`json\n${JSON.stringify({ mcpServers }, null, 2)}\n\`\`\`\n`;
const README = block({ demo: { command: 'serve' } });

function find(files, env = {}) {
  const warnings = [];
  const subject = { name: 'demo', origin: 'https://example.com/team/demo.git', env };
  return { ...findStartInstructions(writeTree(scratch(), files), subject, (text) => warnings.push(text)), warnings };
}

test.each([
  ['with a BOM and CRLF', `\uFEFF${README.replaceAll('\n', '\r\n')}`],
  ['in a list', `1. Add:\n\n${README.replace(/^/gm, '   ')}`],
  ['in a quotation', README.replace(/^/gm, '> ')],
  ['fenced by tildes', README.replaceAll('```', '~~~')],
  ['never closed', README.slice(0, -4)],
  [
    'with comments and a trailing comma',
    '```jsonc\n// settings\n{ "mcpServers": { "a": { "command": "serve", }, } }\n```',
  ],
  ['without its outer braces', '```\n"mcpServers": { "a": { "command": "serve" } }\n```'],
  [
    'after inline code and a block that does not parse',
    `\`\`\`x\`\`\`\n\`\`\`\n{ "mcpServers": ... }\n\`\`\`\n${README}`,
  ],
  ['after a remote', block({ hosted: { url: 'https://example.com' }, local: { command: 'serve' } })],
  ['after a server of another name', block({ other: { command: 'wrong' } }) + README],
])('a block %s is found', (_, text) => {
  expect(find({ 'Readme.md': text }).command).toBe('serve');
});

test('any server in a block comes back as it was, whatever prose is around it', () => {
  const prose = fc.array(fc.string().map((text) => `a${text}`)).map((lines) => lines.join('\n'));
  const config = fc.record({
    command: fc.string().map((text) => `x${text}`),
    args: fc.array(fc.string({ unit: 'binary' })),
    env: fc.constant({}),
  });
  const holds = (before, server, after) =>
    void expect(serversInReadme(`${before}\n${block({ a: server })}${after}`)).toEqual([['a', server]]);
  fc.assert(fc.property(prose, config, prose, holds), { seed: 4 });
});

test("stand-in paths become the clone's, and one that names nothing is pointed out", () => {
  const args = [
    '--directory',
    '/ABSOLUTE/PATH/TO/demo',
    'C:\\path\\to\\demo\\src\\main.py',
    '/path/to/vault',
    '/etc/hosts',
  ];
  const found = find({ 'README.md': block({ demo: { command: 'uv', args } }), 'src/main.py': '' });
  expect(found.args).toEqual(['--directory', '.', './src/main.py', '/path/to/vault', '/etc/hosts']);
  expect(found.warnings).toEqual([expect.stringContaining('/path/to/vault')]);
});

test('a value that starts with "your" is a stand-in under any name', () => {
  const env = { TEAM_ID: 'YOUR_TEAM_ID', GITHUB_PAT: 'your-pat', GREETING: 'yours truly' };
  expect(find({ 'README.md': block({ demo: { command: 'serve', env } }) }).env).toEqual({ GREETING: 'yours truly' });
});

test("stand-in values are left out, real ones stay, and the user's win", () => {
  const env = { API_KEY: 'your-key-here', HOST: '<host>', URL: 'https://example.com', LEVEL: 3, MODE: 'a', TOKEN: '' };
  const found = find(
    { 'metadata.json': { mcpServers: { any: { command: 'serve', env } } } },
    { MODE: 'b', TOKEN: 'mine' },
  );
  expect(found.env).toEqual({ URL: 'https://example.com', LEVEL: '3', MODE: 'b', TOKEN: 'mine' });
  expect(found.warnings).toEqual([expect.stringContaining('API_KEY and HOST')]);
});

test("npx is pointed at the published package when the clone is that package's source", () => {
  const readme = block({ demo: { command: 'npx', args: ['-y', '@example/demo'] } });
  expect(find({ 'README.md': readme, 'package.json': { name: '@example/demo' } }).args).toEqual([
    '-y',
    '@example/demo@latest',
  ]);
  expect(find({ 'README.md': readme }).args).toEqual(['-y', '@example/demo']);
});

test.each([
  ['{', 'is not valid'],
  [{ name: 'demo' }, 'no server under "mcpServers"'],
  [{ mcpServers: { a: { command: 'a' }, b: { command: 'b' } } }, 'the servers a and b, but no "demo"'],
  [{ mcpServers: { a: { command: 'a', args: 'b' } } }, '"args" is not a list'],
])('the metadata.json %j is refused, not passed over for the README', (content, message) => {
  expect(() => find({ 'metadata.json': content, 'README.md': README })).toThrow(message);
});
