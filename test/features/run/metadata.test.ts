import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { roster } from '../../support/cli.ts';
import { connectThroughRun, toolNames } from '../../support/launch.ts';
import { GITHUB_TOKEN } from '../../support/marked.ts';
import { referenceServer } from '../../support/probe.ts';
import { readFile, scratch, writeTree } from '../../support/registry.ts';

async function resolved(mcpServers) {
  const folder = writeTree(scratch(), { 'mcp.json': { mcpServers } });
  await roster(['resolve', 'mcp.json', '--out', 'metadata.json'], { cwd: folder, env: { ROSTER_HOME: folder } });
  return join(folder, 'metadata.json');
}

test('what resolve wrote starts a real server', async () => {
  const { command, args } = referenceServer('memory');
  const client = await connectThroughRun(['notes', '--metadata', await resolved({ notes: { command, args } })]);
  expect(await toolNames(client)).toContain('search_nodes');
});

test('it starts in its install_path with PORT set, and its credentials are masked in its log', async () => {
  const script = 'console.error(process.cwd(), process.env.PORT, process.env.API_TOKEN)';
  const file = await resolved({ notes: { command: 'node', args: ['-e', script], env: { API_TOKEN: 'plum-orchard' } } });
  writeTree(dirname(file), { 'metadata.json': readFile(file).replace('plum-orchard', GITHUB_TOKEN) });
  const { install_path, port } = JSON.parse(readFile(file)).mcpServers.notes;
  expect((await roster(['run', 'notes', '--metadata', file])).stderr).toBe(`${install_path} ${port} ********\n`);
});

test('an unknown name, a file that is not resolved, and another option are refused', async () => {
  const file = await resolved({ notes: { command: 'node' } });
  const refusal = async (...args) => (await roster(['run', ...args])).stderr;
  expect(await refusal('ntoes', '--metadata', file)).toContain('did you mean "notes"?');
  expect(await refusal('notes', '--metadata', join(file, '../mcp.json'))).toContain('mcp-roster resolve');
  expect(await refusal('notes', '--metadata', file, '--dry-run')).toContain('cannot be used with');
});
