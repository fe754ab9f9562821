import { afterEach, describe, expect, test, vi } from 'vitest';
import { loadRegistryCatalog, validate } from '../../scripts/index.ts';
import { roster } from '../support/cli.ts';
import { entry, makeRegistry } from '../support/registry.ts';

const SETTINGS = 'registry/config.yaml';
const POLICY = {
  'owners-named': { must: { owners: true } },
  'risky-signs-in': {
    when: { safety_level: ['high', 'restricted'] },
    must: { 'auth.type': ['oauth', 'bearer', 'api_key'], locked: true },
    message: 'Risky servers need a sign-in and a lock.',
  },
  'our-hosts': { for: 'source', when: { type: ['remote'] }, must: { host: ['*.corp.example'] } },
  'destructive-is-rated': {
    for: 'tool',
    when: { effect: ['destructive'] },
    must_not: { safety_level: ['low'] },
    severity: 'warning',
  },
};

const owned = (fields) => entry({ owners: ['@example/finance'], ...fields });
const at = (url, fields) => owned({ sources: [{ type: 'remote', url }], ...fields });
const check = (servers, settings, files) =>
  validate({ root: makeRegistry(servers, { [SETTINGS]: settings, ...files }) });
const places = ({ diagnostics }) =>
  diagnostics.map(({ severity, rule, file, pointer }) => `${severity} ${rule} ${file.split('/')[2]}#${pointer}`);

/** The messages that one rule gives for an entry with these fields. */
function breaches(rule, fields) {
  const { diagnostics } = check({ ledger: entry(fields) }, { policy: { ours: rule } });
  expect(diagnostics.map((found) => found.rule)).not.toContain('invalid-policy');
  return diagnostics.filter((found) => found.rule === 'policy/ours').map(({ message }) => message);
}

afterEach(() => vi.useRealTimers());

test('a policy of each kind points at the field, or at its subject when the field is absent', () => {
  const tools = { purge: { description: 'Purges.', effect: 'destructive' }, read: { description: 'Reads.' } };
  const servers = {
    fine: at('https://mcp.corp.example/mcp'),
    orphan: entry(),
    outside: at('https://mcp.vendor.example/mcp'),
    purger: owned({ tools }),
    risky: owned({ safety_level: 'high', auth: { type: 'none' } }),
  };
  const result = check(servers, { policy: POLICY });
  expect(places(result)).toEqual([
    'error policy/owners-named orphan#',
    'error policy/our-hosts outside#/sources/0/url',
    'warning policy/destructive-is-rated purger#/safety_level',
    'error policy/risky-signs-in risky#',
    'error policy/risky-signs-in risky#/auth/type',
  ]);
  expect(result.diagnostics.map(({ message }) => message)).toEqual([
    'orphan must have "owners"',
    'the remote source of outside must have host "*.corp.example", but has "mcp.vendor.example"',
    'the tool purger.purge must not have safety_level "low"',
    'Risky servers need a sign-in and a lock. (risky must have "locked")',
    'Risky servers need a sign-in and a lock. (risky must have auth.type "oauth", "bearer" or "api_key", but has "none")',
  ]);
});

describe('hosts', () => {
  const OURS = { for: 'source', must: { host: ['*.corp.example'] } };
  const hostsOf = (source, inputs) =>
    breaches({ for: 'source', must_not: { host: ['*'] } }, { inputs, sources: [source] }).map(
      (message) => /have (?:host )?"?([^"]*)/.exec(message)[1],
    );
  const FREE = 'a host that the user chooses';

  test.each([
    'https://corp.example/mcp',
    'https://evilcorp.example/mcp',
    'https://mcp.corp.example.evil.example/mcp',
    'https://mcp.corp.example@evil.example/mcp',
    'https://evil.example/mcp.corp.example',
    'https://evil.example?.corp.example',
    'https://evil.example#.corp.example',
    'https://evil.example\\.corp.example/',
    'https://mcp.cоrp.example/mcp',
  ])('%s only looks like ours', (url) => {
    expect(breaches(OURS, { sources: [{ type: 'remote', url }] })).toHaveLength(1);
  });

  test.each([
    'https://MCP.Corp.Example/mcp',
    'https://a.b.corp.example:8443/x?y=evil.example',
    'https://mcp.corp.example./',
  ])('%s is ours', (url) => {
    expect(breaches(OURS, { sources: [{ type: 'remote', url }] })).toEqual([]);
  });

  test.each([
    ['a default', 'https://${AT}/mcp', { default: 'a.example' }, ['a.example']],
    ['each choice', '${AT}/mcp', { choices: ['https://a.example', 'https://b.example'] }, ['a.example', 'b.example']],
    [
      'a choice that ends the host early',
      'https://${AT}.corp.example/',
      { choices: ['eu', 'a.example/'] },
      ['a.example', 'eu.corp.example'],
    ],
    ['a free label', 'https://${AT}.corp.example/', {}, [FREE]],
    ['a free ending', 'https://a.corp.example${AT}', {}, [FREE]],
    ['a free path', 'https://a.example/${AT}', {}, ['a.example']],
  ])('come from %s', (_, url, AT, hosts) => {
    expect(hostsOf({ type: 'remote', url }, { AT }).sort()).toEqual(hosts);
  });

  test('one that the user chooses matches only *', () => {
    const fields = { inputs: { AT: {} }, sources: [{ type: 'remote', url: 'https://${AT}.corp.example/' }] };
    expect(breaches(OURS, fields)).toEqual([expect.stringContaining(`but has ${FREE}`)]);
    expect(breaches({ for: 'source', must: { host: ['*'] } }, fields)).toEqual([]);
  });

  const npm = { type: 'npm', package: 'a', version: '1.0.0' };
  test.each([
    [{ ...npm, index: 'https://npm.a.example/' }, ['npm.a.example']],
    [{ ...npm, runtime_args: ['--registry=https://b.example'] }, ['b.example']],
    [{ ...npm, env: { NPM_CONFIG_REGISTRY: '${AT}' } }, [FREE]],
    [{ type: 'image', image: 'images.a.example:5000/x/y:1' }, ['images.a.example']],
    [{ type: 'image', image: 'x/y:1', docker: { allow_hosts: ['api.a.example:443'] } }, ['docker.io', 'api.a.example']],
    [{ type: 'image', image: 'x/y:1', build: { repository: 'https://git.a.example/x' } }, ['git.a.example']],
    [{ type: 'git', repository: 'https://git.a.example/x/y.git', ref: 'v1' }, ['git.a.example']],
    [{ type: 'command', command: 'npx', args: ['git+ssh://git@git.a.example/x/y.git#v1'] }, ['git.a.example']],
    [{ type: 'command', command: 'npx', args: ['-y', 'x/y#v1'] }, ['github.com']],
    [{ type: 'command', command: 'docker', args: ['run', '-i', 'a.example/y:1'] }, ['a.example']],
    [npm, []],
  ])('of %j', (source, hosts) => {
    expect(hostsOf(source, { AT: {} })).toEqual(hosts);
  });
});

describe('a condition', () => {
  test.each([
    ['must wants every item of a list', { must: { tags: ['a*'] } }, { tags: ['ab', 'b'] }, 1],
    ['must_not minds any item', { must_not: { tags: ['b'] } }, { tags: ['ab', 'b'] }, 1],
    ['when is met by any item', { when: { tags: ['b'] }, must: { owners: true } }, { tags: ['ab', 'b'] }, 1],
    [
      'when needs all its fields',
      { when: { tags: ['b'], status: ['testing'] }, must: { owners: true } },
      { tags: ['b'] },
      0,
    ],
    ['an absent field fails must', { must: { license: ['*'] } }, {}, 1],
    ['an absent field passes must_not', { must_not: { license: ['*'] } }, {}, 0],
    ['an empty list has no value', { must: { owners: true } }, { owners: [] }, 1],
    ['false wants no value', { must: { notes: false } }, { notes: 'a' }, 1],
    ['a dot is no wildcard', { must: { license: ['M.T'] } }, { license: 'MIT' }, 1],
    ['a default of the format counts', { must: { startup_timeout: ['30'] } }, {}, 0],
    [
      'a source reaches its server',
      { for: 'source', when: { 'server.safety_level': ['low'] }, must: { private: true } },
      {},
      1,
    ],
  ])('%s', (_, rule, fields, count) => {
    expect(breaches(rule, fields)).toHaveLength(count);
  });

  test("sees a source's values with each choice, and inside groups and switches", () => {
    const inputs = { MODE: { choices: ['--safe', '--unsafe'] }, ON: { required: false } };
    const source = (...args) => ({ inputs, sources: [{ ...entry().sources[0], args }] });
    const rule = { for: 'source', must_not: { args: ['--unsafe*'] } };
    expect(breaches(rule, source('${MODE}'))).toHaveLength(1);
    expect(breaches(rule, source(['-a', '--unsafe=1'], { when: 'ON', args: ['--unsafe=2'] }))).toHaveLength(2);
  });

  test('pinned is false for what moves, whoever names it', () => {
    const rule = { for: 'source', must: { pinned: true } };
    const count = (source) => breaches(rule, { sources: [source] }).length;
    expect(count({ type: 'command', command: 'npx', args: ['-y', 'a@latest'] })).toBe(1);
    expect(count({ type: 'image', image: 'a/b:latest' })).toBe(1);
    expect(count({ type: 'remote', url: 'https://a.example/' })).toBe(0);
  });

  test('says nothing of a field that has an error of its own', () => {
    expect(places(check({ ledger: entry({ owners: 7 }) }, { policy: { ours: POLICY['owners-named'] } }))).toEqual([
      'error wrong-type ledger#/owners',
    ]);
  });
});

test('a finding fails validate alone, can be lowered, and is a rule of the SARIF log', async () => {
  const policy = { ours: POLICY['owners-named'] };
  const root = makeRegistry({ ledger: entry() }, { [SETTINGS]: { policy } });
  expect(loadRegistryCatalog({ root }).servers).toHaveLength(1);
  const sarif = await roster(['validate', '--format', 'sarif', '--root', root]);
  expect(sarif.code).toBe(1);
  expect(sarif.json().runs[0].tool.driver.rules.map(({ id }) => id)).toContain('policy/ours');
  expect(check({ ledger: entry() }, { policy, rules: { 'policy/ours': 'warning' } })).toMatchObject({
    ok: true,
    counts: { warnings: 1 },
  });
});

describe('a waiver', () => {
  const waiver = (fields) => ({ rule: 'policy/our-hosts', server: 'github', reason: 'Reviewed.', ...fields });
  const outside = at('https://mcp.vendor.example/mcp');

  test('silences one rule for one server, and is counted', async () => {
    const settings = { policy: POLICY, waivers: [waiver()] };
    const root = makeRegistry({ github: { ...outside, owners: undefined }, other: outside }, { [SETTINGS]: settings });
    expect(places(validate({ root }))).toEqual([
      'error policy/owners-named github#',
      'error policy/our-hosts other#/sources/0/url',
    ]);
    expect(validate({ root }).counts.waived).toBe(1);
    expect((await roster(['validate', '--root', root])).stdout).toContain('2 errors, 0 warnings, 1 waived');
  });

  test('holds through its last day in UTC, and then the finding is back and says so', () => {
    const root = makeRegistry(
      { github: outside },
      { [SETTINGS]: { policy: POLICY, waivers: [waiver({ until: '2027-03-31' })] } },
    );
    vi.useFakeTimers({ toFake: ['Date'], now: new Date('2027-03-31T23:59:59Z') });
    expect(validate({ root })).toMatchObject({ ok: true, diagnostics: [] });
    vi.setSystemTime(new Date('2027-04-01T00:00:00Z'));
    expect(validate({ root })).toMatchObject({
      ok: false,
      counts: { waived: 0 },
      diagnostics: [
        { rule: 'policy/our-hosts', message: expect.stringContaining('its waiver expired after 2027-03-31') },
      ],
    });
  });

  test('that has lapsed stops no command, even for a rule that would', () => {
    const servers = { github: entry({ description: 'Reads\u200b it.' }) };
    const rootWith = (waivers) => makeRegistry(servers, { [SETTINGS]: { waivers } });
    expect(() => loadRegistryCatalog({ root: rootWith([]) })).toThrow('the registry');
    const root = rootWith([waiver({ rule: 'invisible-character', until: '2020-01-01' })]);
    expect(validate({ root }).ok).toBe(false);
    expect(loadRegistryCatalog({ root }).servers).toHaveLength(1);
  });

  test.each(['purge', 'github.purge'])('can name one tool, as %s', (tool) => {
    const destructive = { description: 'Deletes.', effect: 'destructive' };
    const settings = { policy: POLICY, waivers: [waiver({ rule: 'policy/destructive-is-rated', tool })] };
    const { diagnostics } = check({ github: owned({ tools: { purge: destructive, wipe: destructive } }) }, settings);
    expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining('github.wipe')]);
  });

  test('does not pass to an entry that claims the id as a former one', () => {
    const result = check({ other: { ...outside, replaces: ['github'] } }, { policy: POLICY, waivers: [waiver()] });
    expect(result.diagnostics.map(({ rule }) => rule)).toEqual(['unused-waiver', 'policy/our-hosts']);
  });
});
