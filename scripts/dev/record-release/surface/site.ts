import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { globSync } from 'glob';
import { executableOf, roster, type Trial } from '../checkout.ts';
import { jsonKeys } from './json-keys.ts';

const PAGES = ['', 'servers/ledger/', 'servers/books/', 'tools/', 'connect/', 'no-such-page'];
const FILES = ['catalog.json', 'remote-catalog.json', 'schemas/server.schema.json'];
const LEDGER = 'servers/com.example%2Fledger/versions';
const API = ['servers', 'servers?limit=1', LEDGER, `${LEDGER}/latest`, `${LEDGER}/1.4.0`, `${LEDGER}/9.9.9`];
/** A filter shows in the number of servers that pass it. */
const QUERIES = ['search=WIKI', 'version=1.4.0', 'include_deleted=true', 'updated_since=2026-01-31T12:00:00Z'];

/** The files that `site` writes for each host. Only the site's own pages use assets/, so it is left out. */
export async function observeSiteFiles(trial: Trial): Promise<string[]> {
  const lines: string[] = [];
  for (const host of ['github-pages', 'cloudflare']) {
    const out = join(trial.folder, host);
    await roster(trial, ['site', '--out', out, '--host', host]);
    const files = globSync('**', { cwd: out, dot: true, nodir: true, posix: true, ignore: 'assets/**' });
    lines.push(...files.map((file) => `${host} ${file}`));
  }
  return lines;
}

async function askRoutes(site: string): Promise<string[]> {
  const lines: string[] = [];
  for (const route of [...PAGES, ...FILES, ...API.flatMap((path) => [`v0/${path}`, `v0.1/${path}`])]) {
    const response = await fetch(site + route);
    const body = await response.text();
    const [type] = (response.headers.get('content-type') ?? '').split(';');
    lines.push(`/${route} gives ${response.status} ${type}`);
    const hasKeys = ['v0.1/servers?limit=1', `v0.1/${LEDGER}/latest`, 'remote-catalog.json'].includes(route);
    if (hasKeys && response.ok) lines.push(...jsonKeys(`/${route} $`, JSON.parse(body)));
  }
  for (const query of QUERIES) {
    const { servers } = (await (await fetch(`${site}v0.1/servers?${query}`)).json()) as { servers?: unknown[] };
    lines.push(`/v0.1/servers?${query} lists ${servers?.length}`);
  }
  return lines;
}

/** What `serve` answers on each kind of route. */
export async function observeRoutes({ checkout, root }: Trial): Promise<string[]> {
  const child = spawn(process.execPath, [executableOf(checkout), 'serve', '--port', '0'], { cwd: root });
  const closed = once(child, 'close');
  try {
    const [greeting] = await Promise.race([once(child.stdout, 'data'), closed]);
    const site = /http:\S+/.exec(String(greeting))?.[0];
    if (!site) throw new Error(`serve gave no address: ${child.stderr.read()}`);
    return await askRoutes(site);
  } finally {
    child.kill();
    await closed;
  }
}
