import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLIENTS } from '../../scripts/clients/index.ts';
import { FORMATS } from '../../scripts/formats/index.ts';
import { loadCatalog } from '../../scripts/index.ts';
import { caseCount } from '../support/case-count.ts';
import { roster } from '../support/cli.ts';
import { validRegistryFiles } from '../support/random-entries.ts';
import { entry, makeRegistry, readFile, scratch } from '../support/registry.ts';

const [SEED, RUNS] = [Number(process.env.SEED ?? 20260131), caseCount(240, 600)];

/** Worked out from the entry alone, so that it does not share a mistake with the commands. */
function canStart({ status, sources }, platform) {
  const fits = ({ architecture = platform }) => [architecture].flat().includes(platform);
  return status !== 'stub' && status !== 'archived' && sources.some(fits);
}

async function succeeds(...args) {
  const result = await roster(args);
  expect.soft(result.code, `${args.join(' ')}\n${result.stderr.slice(-3000)}`).toBe(0);
  return result;
}

test('an entry that passes validate gets through every offline command, unless its platform, status or format stops it', async () => {
  const root = makeRegistry({}, validRegistryFiles(SEED, RUNS));
  await succeeds('generate', '--root', root);
  const file = join(root, 'generated/catalog.json');
  const { servers } = await loadCatalog(file);
  expect(servers.length).toBeGreaterThan(RUNS / 6);
  expect(servers.length).toBeLessThan(RUNS);
  expect(new Set(servers.flatMap(({ sources }) => sources.map(({ type }) => type))).size).toBe(9);
  const published = ['--catalog', file];
  await succeeds('validate', file);

  const leftOutOfConfig = async (client, platform, from) => {
    const { stderr } = await succeeds('config', '--client', client, '--platform', platform, ...from);
    const refusals = [...stderr.matchAll(/left out: (?:a required.*?: )?(s\d+).*/g)];
    const unfit = servers.filter((server) => !canStart(server, platform)).map(({ id }) => id);
    return refusals.filter(([, id]) => !unfit.includes(id)).map(([line]) => line);
  };
  for (const [index, { id }] of CLIENTS.entries()) {
    const platform = ['linux-amd64', 'windows-amd64', 'darwin-arm64'][index % 3];
    expect.soft(await leftOutOfConfig(id, platform, ['--root', root]), id).toEqual([]);
  }
  // A catalog holds no files, so it cannot start the registry's own code.
  for (const line of await leftOutOfConfig('vscode', 'linux-amd64', published))
    expect(line).toContain('starts from files in its registry');

  for (const { name } of FORMATS.filter(({ writer }) => writer?.unit === 'server')) {
    const from = name === 'codeowners' ? ['--root', root] : published;
    const { stderr } = await succeeds('export', '--to', name, '--out', `${scratch()}/`, ...from);
    const [, written, leftOut] = /Exported (\d+) .*; (\d+) left out/.exec(stderr);
    expect(Number(written) + Number(leftOut), name).toBe(servers.length);
  }
  await succeeds('export', '--to', 'tools-registry', '--out', `${scratch()}/`, '--root', root);

  const site = scratch();
  await succeeds('site', '--out', site, ...published);
  for (const { id } of servers) expect(readFile(site, 'servers', id, 'index.html')).toContain(id);
  for (const { id } of servers.slice(0, 10)) await succeeds('show', id, ...published);
  await succeeds('search', 'ledger', ...published);
  const empty = makeRegistry();
  await succeeds('generate', '--root', empty);
  await succeeds('diff', '--base', join(empty, 'generated/catalog.json'), '--root', root);
});

test.each([
  ['server-json', { version: 'x'.repeat(256) }, 'its version is left out'],
  ['server-json', { version: '__VERSION__' }, 'its version is left out'],
  [
    'remote-catalog',
    { inputs: { HOST: { default: 'a\nb' } }, sources: [{ type: 'remote', url: 'https://${HOST}' }] },
    'no white space',
  ],
  ['tools-registry', { tools: { 'a\nb': { description: 'Two lines.' } } }, 'no line break in an id'],
])('one value that %s cannot hold does not stop the export of the others', async (format, fields, notice) => {
  const sources = [{ type: 'remote', url: 'https://example.com/mcp' }];
  const tools = { search: { description: 'Searches.' } };
  const root = makeRegistry({ plain: entry({ sources, tools }), odd: entry({ sources, ...fields }) });
  const { stderr } = await succeeds('export', '--to', format, '--out', `${scratch()}/`, '--root', root);
  expect(stderr).toContain(notice);
});
