import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, watch } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { FLAGS, npmPackage, record, saved, TOKEN } from '../../formats/support.ts';
import { CLI, roster } from '../../support/cli.ts';
import { entry, makeRegistry, readFile, scratch, writeTree } from '../../support/registry.ts';

describe('validate PATH', () => {
  const validate = async (cwd, ...args) => {
    const { code, json } = await roster(['validate', ...args, '--format', 'json'], { cwd });
    return [code, ...json().diagnostics.map(({ file, line, rule }) => `${file}:${line} ${rule}`)];
  };

  test('needs no registry, cites the line, and can fix it', async () => {
    const cwd = writeTree(scratch(), {
      'server.json': record({ packages: [npmPackage({ enviromentVariables: [] })] }),
    });
    expect(await validate(cwd, 'server.json')).toEqual([1, 'server.json:14 unknown-key']);
    expect(await validate(cwd, 'server.json', '--fix')).toEqual([0]);
  });

  test("keeps an option's credential out of the code frame of a server that cannot be read", async () => {
    const mcpServers = {
      a: { command: 'ledger --token tr0ub4dor' },
      b: { command: 'ledger', args: ['--api-key', 'tr0ub4dor'], env: 1 },
      c: { command: 5, env: { DB_PASS: 'tr0ub4dor' } },
    };
    const { code, stdout } = await roster(['validate', saved('a.json', JSON.stringify({ mcpServers }))]);
    expect([code, stdout]).toEqual([1, expect.stringContaining('"--api-key","*********"')]);
    expect(stdout).not.toContain('tr0ub4dor');
  });

  test("gives one finding for a password in a URL, and advice that fits a client's file", async () => {
    const mcpServers = { a: { command: 'npx', args: ['-y', 'ledger', 'postgres://app:tr0ub4dor@db.example.com'] } };
    const { stdout } = await roster(['validate', saved('a.json', { mcpServers }), '--format', 'json']);
    expect(JSON.parse(stdout).diagnostics).toMatchObject([
      { rule: 'unpinned', hint: 'name an exact version, as in package@1.2.3' },
      { rule: 'leaked-token' },
    ]);
  });

  test('says when a file is ambiguous or unknown, and --from decides', async () => {
    const cwd = writeTree(scratch(), { 'a.json': { servers: {} }, 'b.json': { name: 'other' } });
    expect((await roster(['validate', 'a.json'], { cwd })).stdout).toContain(
      'ambiguous: it could be manager or mcp-servers',
    );
    expect(await validate(cwd, 'a.json', '--from', 'manager')).toEqual([0]);
    expect(await validate(cwd, 'b.json')).toEqual([1, 'b.json:1 unknown-format']);
    expect((await roster(['validate', 'c.json'], { cwd })).code).toBe(2);
  });

  test('checks a part of a registry against the rest, and reports on that part only', async () => {
    const root = makeRegistry({ a: entry({ domain: 'maps' }), b: entry({ status: 'odd' }) });
    expect(await validate(join(root, 'registry'), 'servers/a/server.yaml')).toEqual([
      1,
      'servers/a/server.yaml:3 unknown-domain',
    ]);
    expect(await validate(root, '.')).toHaveLength(3);
  });

  test('checks an entry, a lock and a catalog on their own', async () => {
    const root = makeRegistry({ a: entry() });
    await roster(['generate'], { cwd: root });
    const lock = { schema_version: 1, source: 'npm', protocol: '2025-11-25' };
    const files = {
      'server.yaml': entry({ domain: 'maps' }),
      'tools.lock.json': lock,
      'catalog.json': readFile(root, 'generated/catalog.json'),
    };
    expect(await validate(writeTree(scratch(), files), '.')).toEqual([1, 'tools.lock.json:1 missing-field']);
  });
});

describe('import', () => {
  const servers = { a: { command: 'ledger', env: { GH: TOKEN, PIN_SECRET: 'tr0ub4dor' }, disabled: true }, b: {} };

  test('names the flags that it lacks, and writes nothing', async () => {
    const root = makeRegistry();
    const { code, stderr } = await roster(['import', saved('a.json', { mcpServers: servers }), '--status', 'active'], {
      cwd: root,
    });
    expect([code, readdirSync(join(root, 'registry'))]).toEqual([2, []]);
    expect(stderr).toContain('without --domain and --safety-level');
  });

  test('counts every server, lists what it drops, prints no credential, and fails on a refusal', async () => {
    const file = saved('a.json', JSON.stringify({ mcpServers: servers }));
    const { code, stdout, stderr } = await roster(['import', file, ...FLAGS], { cwd: makeRegistry() });
    expect(code).toBe(1);
    expect(stdout).toContain('2 servers: 1 imported, 0 unchanged, 1 refused.');
    expect(stderr).toContain('it was switched off');
    expect(stdout + stderr).not.toMatch(new RegExp(`${TOKEN}|tr0ub4dor`));
  });

  test('leaves a valid registry when it is killed while writing, and the next run finishes', async () => {
    const root = makeRegistry();
    const mcpServers = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`s${index}`, `s${index}@1.0.0`]));
    const args = ['import', saved('a.json', { mcpServers }), ...FLAGS, '--root', root, '--format', 'json'];
    const child = spawn(process.execPath, [CLI, ...args], { stdio: 'ignore' });
    const watcher = watch(root, () => child.kill('SIGKILL'));
    await once(child, 'exit');
    watcher.close();
    expect((await roster(['validate', '--root', root])).code).toBe(0);
    const { imported, unchanged } = (await roster(args)).json();
    expect(imported.length + unchanged.length).toBe(300);
    expect(readdirSync(root).sort()).toEqual(['domains_taxonomy.json', 'registry']);
  });
});

describe('export', () => {
  const SERVERS = {
    ledger: entry({ tools: { post: { description: 'Posts an entry.', input_schema: 'schemas/post.json' } } }),
    wiki: entry({ auth: { type: 'none' }, sources: [{ type: 'remote', url: 'https://example.com/mcp' }] }),
  };
  const registry = () =>
    makeRegistry(SERVERS, {
      'schemas/post.json': { type: 'object' },
      'registry/config.yaml': { namespace: 'com.example' },
    });

  test('says which servers it left out and what the format cannot hold', async () => {
    const { code, json, stderr } = await roster(['export', '--to', 'remote-catalog'], { cwd: registry() });
    expect([code, json()]).toMatchObject([0, { count: 1, servers: [{ id: 'wiki' }] }]);
    expect(stderr).toContain('left out ledger, because the format holds only streamable-http remotes');
    expect(stderr).toContain('wiki: there is no place for "safety_level"');
  });

  test('fails when no server fits', async () => {
    expect(await roster(['export', '--to', 'manager'], { cwd: registry() })).toMatchObject({ code: 1, stdout: '' });
  });

  test('writes a server.json for each server of a published catalog, and they come back unchanged', async () => {
    const [root, out] = [registry(), scratch()];
    await roster(['generate'], { cwd: root });
    await roster(['export', '--to', 'server-json', '--catalog', join(root, 'generated/catalog.json'), '--out', out]);
    expect(readdirSync(out)).toEqual(['ledger.json', 'wiki.json']);
    expect(JSON.parse(readFile(out, 'wiki.json')).name).toBe('com.example/wiki');
    expect((await roster(['import', out, '--format', 'json'], { cwd: root })).json()).toMatchObject({
      imported: [],
      unchanged: ['ledger', 'wiki'],
    });
  });

  test('writes tools with their schema files, a real path and a reproducible time', async () => {
    const [root, out] = [registry(), scratch()];
    const file = join(out, 'registry/tools_registry.json');
    await roster(['export', '--to', 'tools-registry', '--out', file], {
      cwd: root,
      env: { SOURCE_DATE_EPOCH: '86400' },
    });
    expect(JSON.parse(readFile(file))).toMatchObject({
      last_updated: '1970-01-02T00:00:00Z',
      tools: [{ id: 'ledger.post', mcp_server_path: 'registry/servers/ledger', input_schema: 'schemas/post.json' }],
    });
    expect(existsSync(join(out, 'schemas/post.json'))).toBe(true);
  });
});
