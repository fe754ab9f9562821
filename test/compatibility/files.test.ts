import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readJson, roster } from '../../scripts/dev/record-release/checkout.ts';
import { LOCKED_SERVERS, lockPath, writeLocks } from '../../scripts/dev/record-release/locks.ts';
import { FOLDER_STAND_IN } from '../../scripts/dev/record-release/metadata.ts';
import { RELEASES } from './recorded.ts';

const json = async (trial, ...args) => JSON.parse(await roster(trial, [...args, '--format', 'json']));

describe.each(RELEASES)('the files of $name', ({ read, open }) => {
  const catalog = read('registry-root/generated/catalog.json');

  test('its registry is valid, with every server and tool', () =>
    open(async (trial) => {
      const counts = { servers: catalog.servers.length, tools: catalog.tools.length, errors: 0 };
      expect(await json(trial, 'validate')).toMatchObject({ ok: true, counts });
    }));

  test('diff sees no change since its catalog, and a new catalog holds all that it held', () =>
    open(async (trial) => {
      expect(await json(trial, 'diff', '--base', 'generated/catalog.json')).toMatchObject({
        bump: 'none',
        changes: [],
      });
      await roster(trial, ['generate']);
      expect(readJson(trial.root, 'generated/catalog.json')).toMatchObject(catalog);
    }));

  test('--catalog reads its catalog whole', () =>
    open(async (trial) => {
      await roster(trial, ['site', '--catalog', 'generated/catalog.json', '--out', '../site']);
      expect(readJson(trial.folder, 'site/catalog.json')).toMatchObject(catalog);
    }));

  test('its locks show no drift, and a new probe writes the same digests and definitions', () =>
    open(async (trial) => {
      const ids = Object.keys(LOCKED_SERVERS);
      const { results } = await json(trial, 'probe', ...ids);
      expect(results).toMatchObject(ids.map((id) => ({ id, verdict: 'ok' })));
      await writeLocks(trial);
      for (const id of ids)
        expect(readJson(lockPath(trial.root, id))).toMatchObject(read(lockPath('registry-root', id)));
    }));

  test('its metadata is valid, and resolve keeps the ports and folders that it gave out', () =>
    open(async (trial) => {
      const report = await json(trial, 'validate', '--from', 'metadata', '../metadata.json');
      expect(report).toMatchObject({ ok: true, counts: { errors: 0 } });

      // In reverse order, ports that were given out afresh would be swapped.
      const servers = Object.entries(read('inputs/to-resolve.json').mcpServers).reverse();
      writeFileSync(join(trial.folder, 'reversed.json'), JSON.stringify({ mcpServers: Object.fromEntries(servers) }));
      const resolved = await roster(trial, ['resolve', '../reversed.json']);
      const recorded = readFileSync(join(trial.folder, 'metadata.json'), 'utf8');
      expect(JSON.parse(resolved)).toMatchObject(JSON.parse(recorded.replaceAll(FOLDER_STAND_IN, trial.folder)));
    }));
});
