import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { stringify } from 'yaml';

export const TAXONOMY = {
  version: '1',
  domains: [
    { id: 'code', name: 'Code', subdomains: ['review'] },
    { id: 'finance', name: 'Finance' },
  ],
};

/** A folder that is removed when the current test ends. Its name has a space and an accent, as users' folders do. */
export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'roster tést-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Writes files below a folder. Text and bytes are written as they are, null is skipped, and other values as JSON or YAML. */
export function writeTree(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    if (content === null) continue;
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    const text = isRaw ? content : /\.ya?ml$/.test(name) ? stringify(content) : `${JSON.stringify(content, null, 2)}\n`;
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** An entry with no findings, with these fields changed. */
export function entry(fields = {}) {
  return {
    name: 'Ledger',
    description: 'Reads the ledger.',
    domain: 'finance',
    status: 'active',
    safety_level: 'low',
    sources: [{ type: 'npm', package: '@example/ledger', version: '1.4.0' }],
    ...fields,
  };
}

/** A scratch registry with a taxonomy, these entries by id, and any other files by path. */
export function makeRegistry(servers = {}, files = {}) {
  const root = scratch();
  mkdirSync(join(root, 'registry'));
  const entries = Object.entries(servers).map(([id, value]) => [`registry/servers/${id}/server.yaml`, value]);
  return writeTree(root, { 'domains_taxonomy.json': TAXONOMY, ...Object.fromEntries(entries), ...files });
}

export function readFile(...path) {
  return readFileSync(join(...path), 'utf8');
}
