import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withFileLock } from '../../../scripts/core/file-lock.ts';
import { rosterProcess } from '../../support/cli.ts';
import { entry, makeRegistry, readFile, scratch, writeTree } from '../../support/registry.ts';

const IDS = ['ash', 'birch', 'cedar', 'elm', 'fir', 'oak'];

test('six processes that write one config at once keep all six servers', async () => {
  const root = makeRegistry(Object.fromEntries(IDS.map((id) => [id, entry()])));
  // A large file takes long enough to edit that the processes overlap.
  const history = Array.from({ length: 2000 }, (_, index) => ({ index }));
  const project = writeTree(scratch(), { '.mcp.json': { history } });
  const write = (id) =>
    rosterProcess(['config', id, '--root', root, '--client', 'claude-code', '--write'], { cwd: project });
  const results = await Promise.all(IDS.map(write));
  expect(results.map(({ code }) => code)).toEqual(IDS.map(() => 0));
  expect(Object.keys(JSON.parse(readFile(project, '.mcp.json')).mcpServers).sort()).toEqual(IDS);
  expect(readdirSync(project)).toEqual(['.mcp.json']);
});

test('a lock is free again after its work has failed', async () => {
  const file = join(scratch(), 'config.json');
  await expect(withFileLock(file, () => Promise.reject(new Error('no room')))).rejects.toThrow('no room');
  const onWait = () => expect.unreachable('the lock was still held');
  expect(await withFileLock(file, () => 'written', { onWait })).toBe('written');
});
