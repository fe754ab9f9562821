import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { roster } from './cli.ts';
import { referenceMain } from './reference-servers.ts';
import { entry, makeRegistry, readFile, scratch } from './registry.ts';

export const SCRIPTED_SERVER = fileURLToPath(new URL('./scripted-server.mjs', import.meta.url));

export function node(...args) {
  return { type: 'command', command: process.execPath, args };
}

/** A source that starts scripted-server.mjs. */
export function scripted(script = {}, fields = {}) {
  return { ...node(SCRIPTED_SERVER, JSON.stringify(script)), ...fields };
}

export function referenceServer(name) {
  return node(referenceMain(name));
}

export function remote(url, fields = {}) {
  return { type: 'remote', url, ...fields };
}

export function server(sources, fields = {}) {
  // Starting Node can take long on a busy machine. A test of a time limit sets its own.
  return entry({ sources: [sources].flat(), startup_timeout: 90, ...fields });
}

/** Runs `probe` with JSON output. `by` holds the results by id. */
export async function probe(root, args, env = {}) {
  const run = await roster(['probe', ...args, '--format', 'json', '--root', root], {
    env: { ROSTER_HOME: scratch(), ...env },
  });
  const results = run.stdout === '' ? [] : run.json().results;
  return { ...run, results, by: Object.fromEntries(results.map((result) => [result.id, result])) };
}

export function probeAll(servers, args = [], env = {}) {
  return probe(makeRegistry(servers), ['--all', ...args], env);
}

/** A file for a scripted server's `log`, and what it has recorded there. */
export function eventLog() {
  const log = join(scratch(), 'events');
  const events = () => (existsSync(log) ? readFile(log).split('\n').slice(0, -1).map(JSON.parse) : []);
  return { log, events, pids: () => events().flatMap(({ pid }) => pid ?? []) };
}
