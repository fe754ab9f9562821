// Seeded. SEED gives other cases.

import { basename, join } from 'node:path';
import fc from 'fast-check';
import { globSync } from 'glob';
import { stringify as toToml } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { CLIENTS } from '../../../scripts/clients/index.ts';
import { findServer, loadRegistryCatalog, planLaunch } from '../../../scripts/index.ts';
import { renderTemplate } from '../../../scripts/model/template.ts';
import { caseCount } from '../../support/case-count.ts';
import { imported, laptop } from '../../support/laptop.ts';
import { validRegistryFiles } from '../../support/random-entries.ts';
import { entry, makeRegistry, readFile } from '../../support/registry.ts';

const [SEED, RUNS] = [Number(process.env.SEED ?? 17), caseCount(20, 60)];
const pathOf = ({ file }) =>
  file.startsWith('~')
    ? file.replace('~', 'home')
    : basename(file) === 'claude_desktop_config.json'
      ? `home/.config/Claude/${file}`
      : `project/${file}`;

const literal = fc.constantFrom(
  'a',
  '--flag',
  'two words',
  'é"\\',
  '8080',
  'a=b',
  '/srv/x',
  '$HOME',
  '{env:X}',
  '%A%',
  '$${TEXT}',
);
const reference = fc.constantFrom(
  '${TEAM}',
  '${KEY}',
  '${SIDE}',
  '${SIZE}',
  '${AT}',
  '${userHome}',
  '${workspaceFolder}',
);
const value = fc.oneof(
  literal,
  reference,
  fc.tuple(reference, fc.constantFrom('/x', '-y')).map((parts) => parts.join('')),
);
const INPUTS = {
  TEAM: {},
  KEY: { secret: true },
  SIDE: { default: 'north' },
  SIZE: { required: false },
  AT: { default: 'here', from_env: true },
};
const few = (item) => fc.array(item, { maxLength: 2 });
const process_ = {
  args: few(value),
  env: fc.dictionary(fc.constantFrom('TEAM', 'MODE', 'KEY'), value, { maxKeys: 2, noNullPrototype: true }),
};
const of = (fixed, drawn) => fc.record(drawn, { noNullPrototype: true }).map((fields) => ({ ...fixed, ...fields }));
const startable = fc.oneof(
  of({ type: 'npm', package: '@example/a', version: '1.0.0' }, { ...process_, bin: fc.constantFrom(undefined, 'b') }),
  of({ type: 'pypi', version: '1.0' }, { ...process_, package: fc.constantFrom('a', 'a[b]') }),
  of({ type: 'nuget', package: 'A.B', version: '1.0.0' }, process_),
  of(
    { type: 'image', image: 'example/a:1' },
    { ...process_, volumes: few(fc.constantFrom('data:/data', '${TEAM}:/in:ro')) },
  ),
  of({ type: 'command' }, { ...process_, command: fc.constantFrom('node', '/opt/a', '${workspaceFolder}/a') }),
  of(
    { type: 'remote' },
    {
      url: fc.constantFrom('https://a.example/mcp', 'https://a.example/${TEAM}/mcp?side=${SIDE}'),
      transport: fc.constantFrom(undefined, 'sse'),
      headers: fc.dictionary(fc.constantFrom('X-Team', 'Authorization'), fc.constantFrom('${TEAM}', 'Bearer ${KEY}'), {
        maxKeys: 2,
        noNullPrototype: true,
      }),
    },
  ),
);

/** What would be started, with each reference by its name. */
function planOf(catalog, id, client) {
  const server = findServer(catalog, id);
  const use = Object.keys(server.inputs).filter((name) => server.inputs[name].from_env);
  const plan = planLaunch(server, server.sources[0], { platform: 'linux-amd64', use });
  const text = (template) =>
    template && renderTemplate(template, (name) => `<${name}=${server.inputs[name]?.default}>`);
  const texts = (record = {}) =>
    Object.fromEntries(Object.entries(record).map(([name, template]) => [name, text(template)]));
  // These find out the transport by themselves, so their files do not say.
  const transport = ['cursor', 'windsurf', 'opencode'].includes(client) ? undefined : plan.transport;
  return [transport, text(plan.url ?? plan.command), plan.args?.map(text), texts(plan.headers ?? plan.env)];
}

let validFiles: object | undefined;

describe.each(CLIENTS)('$name', (client) => {
  const path = pathOf(client);

  test('config and then import gives the same launch plan', async () => {
    const sources = fc.sample(startable, { seed: SEED, numRuns: RUNS });
    const root = makeRegistry(
      Object.fromEntries(sources.map((source, index) => [`s${index}`, entry({ inputs: INPUTS, sources: [source] })])),
    );
    const { stdout, stderr } = await laptop().run(`config --client ${client.id} --platform linux-amd64`, { cwd: root });
    const launched = Array.from(stderr.matchAll(/^(s\d+) starts through/gm), ([, id]) => id);
    const result = await imported({ [path]: stdout });
    // A launcher holds no plan: it names its entry.
    expect(result.refused.map(({ source }) => source.split(' ')[0]).sort()).toEqual(launched.sort());
    expect(result.imported.length + launched.length).toBe(RUNS);
    expect(result.imported.length).toBeGreaterThan(RUNS / 10);
    const [before, after] = [root, result.root].map((folder) => loadRegistryCatalog({ root: folder }));
    // Text under the name of a credential is rightly made a secret input.
    const comparable = result.imported.filter((id) =>
      /^(undefined|\$\{KEY\})$/.test(findServer(before, id).sources[0].env?.KEY),
    );
    for (const id of comparable) expect.soft(planOf(after, id, client.id), id).toEqual(planOf(before, id, client.id));
  });

  test('audit approves whatever config and sync write, and a second sync changes no byte', async () => {
    const engineer = laptop();
    validFiles ??= validRegistryFiles(SEED, RUNS * 2);
    const root = makeRegistry({}, validFiles);
    const catalog = { ...loadRegistryCatalog({ root }), catalog_url: 'https://mcp.example.com/catalog.json' };
    engineer.write({ 'catalog.json': catalog });
    const expectApproved = async (file, options, list = '--catalog CATALOG') => {
      const { results, unreadable } = (
        await engineer.run(`audit ${file} ${list} --format json`.replace('  ', ' '), options)
      ).json();
      const isDeprecated = ({ name }) => findServer(catalog, name)?.status === 'deprecated';
      expect(results.length).toBeGreaterThan(RUNS / 20);
      expect
        .soft([...unreadable, ...results.filter((result) => result.verdict !== 'approved' && !isDeprecated(result))])
        .toEqual([]);
    };
    for (const platform of ['linux-amd64', 'windows-amd64']) {
      const file = `${platform}/${basename(path)}`;
      await engineer.run(`config --client ${client.id} --platform ${platform} --write ${file}`, { cwd: root });
      await expectApproved(file, { cwd: root }, '');
    }

    expect((await engineer.run(`sync --catalog CATALOG --client ${client.id}`)).code).toBe(0);
    await expectApproved(`../${path}`);
    const everything = () =>
      globSync('**', { cwd: engineer.folder, dot: true, nodir: true }).map((file) => [file, engineer.text(file)]);
    const first = everything();
    expect((await engineer.run('sync')).stdout).toContain('is up to date');
    expect(everything()).toEqual(first);
  });

  test('a made-up secret anywhere in its file appears in no output', async () => {
    const secrets = fc.sample(fc.stringMatching(/^[A-Z][a-z]\d([A-Za-z]\d[A-Za-z]){6}$/), {
      seed: SEED,
      numRuns: PLANTS.length,
      unbiased: true,
    });
    const servers = PLANTS.map((plant, index) => plant(secrets[index], `s${index}`));
    const shaped = ([name, { command, args = [], env, ...rest }]) => [
      name,
      client.id === 'opencode' && command
        ? { command: [command, ...args], environment: env, ...rest }
        : { command, args: command && args, env, ...rest },
    ];
    const config = JSON.parse(
      JSON.stringify({ [client.key]: Object.fromEntries(servers.map(shaped)), note: secrets[0] }),
    );
    const text = client.syntax === 'toml' ? toToml(config) : JSON.stringify(config);

    const outputs = [];
    for (const saved of [text, text.replace(secrets[1], `${secrets[1]}"`)]) {
      const engineer = laptop({ [path]: saved });
      engineer.publish({ s0: entry(), s1: entry() });
      const commands = ['pretty', 'json', 'github'].map((format) => `audit --catalog CATALOG --format ${format}`);
      for (const line of [...commands, `validate ../${path}`, `sync --catalog CATALOG --client ${client.id}`])
        outputs.push(await engineer.run(line));
      const result = await imported({ [path]: saved });
      expect(result.imported.length).toBeGreaterThanOrEqual(saved === text ? PLANTS.length - 4 : 0);
      for (const folder of [result.root, join(engineer.folder, 'state')]) {
        outputs.push(
          ...globSync('**', { cwd: folder, dot: true, nodir: true }).map((file) => ({
            stdout: file,
            stderr: readFile(folder, file),
          })),
        );
      }
      outputs.push(result);
    }
    const all = outputs
      .flatMap(({ stdout, stderr }) => [stdout, stderr])
      .join('\n')
      .toLowerCase();
    expect(secrets.flatMap((secret, index) => (all.includes(secret.toLowerCase()) ? [servers[index]] : []))).toEqual(
      [],
    );
  });
});

const local = (fields) => (secret, name) => [name, { command: 'npx', args: ['a@1.0.0'], ...fields(secret) }];
const remote = (fields) => (secret, name) => [name, { url: 'https://a.example/mcp', ...fields(secret) }];
const PLANTS = [
  local((secret) => ({ env: { TOKEN: secret } })),
  local((secret) => ({ env: { ANYTHING: secret } })),
  local((secret) => ({ env: { AT: `db://app:${secret}@db.corp.test/app` } })),
  local((secret) => ({ env: { AT: `\${AT:-${secret}}` } })),
  local((secret) => ({ env: { SETTINGS: JSON.stringify({ a: { b: secret } }) } })),
  local((secret) => ({ args: ['a@1.0.0', secret] })),
  local((secret) => ({ args: ['a@1.0.0', `--any=${secret}`] })),
  local((secret) => ({ args: ['a@1.0.0', '--header', `X-Any: ${secret}`] })),
  local((secret) => ({ args: ['a@1.0.0', `https://a.example/${secret}/sse`] })),
  local((secret) => ({ args: ['--registry', `https://a.example/${secret}/npm/`, 'a@1.0.0'] })),
  local((secret) => ({ command: 'docker', args: ['run', '-i', '-e', `ANY=${secret}`, 'example/a:1'] })),
  local((secret) => ({ command: 'sh', args: ['-c', `ANY=${secret} exec a`] })),
  local((secret) => ({ command: `a --any ${secret}` })),
  local((secret) => ({ description: `Uses ${secret}.` })),
  local((secret) => ({ 'x-any': { a: secret } })),
  local((secret) => ({ other: secret, [secret]: 1 })),
  local((secret) => ({ type: secret })),
  (secret) => [secret, { command: 'a' }],
  remote((secret) => ({ url: `https://a.example/${secret}/mcp` })),
  remote((secret) => ({ url: `https://a.example/mcp?any=${secret}` })),
  remote((secret) => ({ url: `https://a.example/mcp#${secret}` })),
  remote((secret) => ({ url: `https://${secret}@a.example/mcp` })),
  remote((secret) => ({ headers: { 'X-Any': secret } })),
  remote((secret) => ({ headers: { Authorization: `Custom id=1, sig=${secret}` } })),
  remote((secret) => ({ oauth: { clientId: 'app', clientSecret: secret } })),
  remote((secret) => ({ bearer_token: secret })),
];
