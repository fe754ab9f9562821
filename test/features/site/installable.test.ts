import { expect, test } from 'vitest';
import { apiRegistry } from '../../../scripts/features/site/api/registry.ts';
import { catalogServer } from '../../../scripts/model/catalog.ts';
import { entry } from '../../support/registry.ts';

const NPM = { type: 'npm', package: 'ledger', version: '1.0.0' };
const inputs = {
  OFF: { required: false },
  ON: { default: 'true' },
  KEY: { secret: true },
  LIST: { multiple: true, default: 'a:b' },
};

function offered(sources, fields) {
  const { entries, warnings } = apiRegistry({
    servers: [catalogServer('ledger', entry({ inputs, sources, ...fields }))],
    tools: [],
  });
  return { ...entries[0].server, warnings };
}

test('a switch is fixed at its default, and nothing optional can be left blank', () => {
  const args = [
    { when: 'OFF', args: ['--off'] },
    { when: 'ON', args: ['--on'] },
    ['--size', '${OFF}'],
    ['--in', '${LIST}'],
  ];
  const headers = { Authorization: 'Bearer ${OFF}', Key: '${KEY}' };
  const { packages, remotes } = offered([
    { ...NPM, args, env: { OFF: '${OFF}' } },
    { type: 'remote', url: 'https://a.example/mcp', headers },
  ]);
  expect(packages[0].packageArguments).toEqual([
    { type: 'positional', value: '--on' },
    { type: 'named', name: '--in', value: 'a' },
    { type: 'named', name: '--in', value: 'b' },
  ]);
  expect(packages[0]).not.toHaveProperty('environmentVariables');
  expect(remotes[0].headers.map(({ name }) => name)).toEqual(['Key']);
});

test.each([
  [{ type: 'mcpb', url: 'https://a.example/a.mcpb', sha256: 'a'.repeat(64) }, 'no command for a mcpb source'],
  [{ type: 'cargo', package: 'ledger', version: '1.0.0' }, 'no command for a cargo source'],
  [{ ...NPM, bin: 'other' }, '"bin"'],
  [{ ...NPM, transport: 'sse', endpoint: 'http://127.0.0.1:8123/sse' }, 'only on stdio'],
  [{ ...NPM, args: ['${KEY}:${KEY}'] }, 'only once'],
])('%j is not offered', (source, reason) => {
  expect(offered([source])).toMatchObject({
    name: 'local.mcp-roster/ledger',
    warnings: [expect.stringContaining(reason)],
  });
  expect(offered([source]).packages).toBeUndefined();
  expect(offered([source, NPM]).packages).toHaveLength(1);
});

test('streamable HTTP comes before SSE', () => {
  const { remotes } = offered(
    ['sse', 'streamable-http'].map((transport) => ({ type: 'remote', url: 'https://a.example/', transport })),
  );
  expect(remotes.map(({ type }) => type)).toEqual(['streamable-http', 'sse']);
});

test('a server with blocked tools is listed with nothing to install', () => {
  const record = offered([NPM], { tool_access: { deny: ['purge'] } });
  expect([record.packages, record.warnings]).toEqual([
    undefined,
    [expect.stringContaining('would start it unfiltered')],
  ]);
});
