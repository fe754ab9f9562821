import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { formatJson } from '../../core/json.ts';
import { writeFiles } from '../../core/write.ts';
import { ROSTER } from './rows.ts';

const ENTRIES = 1000;
const VERSIONS = 50;
const DELAY_MS = 50;
const TARGET_SECONDS = 10;

function packument(): string {
  const names = Array.from({ length: VERSIONS }, (_, minor) => `1.${minor}.0`);
  return JSON.stringify({
    'dist-tags': { latest: names.at(-1) },
    time: Object.fromEntries(names.map((version) => [version, '2020-01-01T00:00:00Z'])),
    versions: Object.fromEntries(names.map((version) => [version, { version, bin: 'cli.js' }])),
  });
}

/** Every entry has a package of its own, so none shares a lookup. */
export async function benchOutdated(scratch: string): Promise<void> {
  const answer = packument();
  const index = createServer((_, response) => setTimeout(() => response.end(answer), DELAY_MS)).listen(0, '127.0.0.1');
  await once(index, 'listening');
  const origin = `http://127.0.0.1:${(index.address() as AddressInfo).port}`;
  const root = join(scratch, 'outdated');
  const entries = Array.from({ length: ENTRIES }, (_, number): [string, string] => {
    const sources = [{ type: 'npm', package: `server-${number}`, version: '1.0.0', index: origin }];
    const entry = {
      name: 'Server',
      description: 'Serves.',
      domain: 'code',
      status: 'active',
      safety_level: 'low',
      sources,
    };
    return [join(root, `registry/servers/server-${number}/server.json`), formatJson(entry)];
  });
  writeFiles([
    [join(root, 'domains_taxonomy.json'), formatJson({ version: '1', domains: [{ id: 'code', name: 'Code' }] })],
    ...entries,
  ]);

  const [node = '', ...script] = ROSTER;
  const started = performance.now();
  const { stdout } = await promisify(execFile)(node, [...script, 'outdated', '--root', root]).finally(() =>
    index.close(),
  );
  const seconds = (performance.now() - started) / 1000;
  if (!stdout.includes(`${ENTRIES} outdated`))
    throw new Error(`outdated did not find every pin:\n${stdout.slice(-500)}`);
  if (seconds > TARGET_SECONDS) process.exitCode = 1;
  const verdict = `${TARGET_SECONDS} s: ${seconds > TARGET_SECONDS ? '**missed**' : 'met'}`;
  console.log(`\n| Work | Wall time | Target |\n|---|---|---|`);
  console.log(
    `| outdated, 1,000 packages, an index that takes ${DELAY_MS} ms | ${seconds.toFixed(1)} s | ${verdict} |`,
  );
}
