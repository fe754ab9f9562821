import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { diffCatalogs } from '../../../scripts/features/diff/catalogs.ts';
import { sideOf } from '../../../scripts/workspace/snapshot.ts';
import { loadValidRegistry } from '../../../scripts/workspace/validate.ts';
import { entry, makeRegistry, TAXONOMY } from '../../support/registry.ts';

const side = (servers, files) => sideOf(loadValidRegistry(makeRegistry(servers, files)));
const lines = (base, head) =>
  diffCatalogs(base, head).changes.map(
    (change) => `${change.class} ${change.tool ?? change.server ?? '-'}: ${change.message}`,
  );
const entryChanges = (before, after) =>
  lines(side({ ledger: entry(before) }), side({ ledger: entry(after) })).map((line) => line.replace(' ledger:', ':'));

const npm = (fields = {}) => ({ type: 'npm', package: '@example/ledger', version: '1.4.0', ...fields });
const remote = (url, fields = {}) => ({ type: 'remote', url, ...fields });
const image = (fields = {}) => ({ type: 'image', image: 'registry.example/ledger:1', ...fields });
const using = (input) => ({ inputs: { REGION: input }, sources: [npm({ env: { REGION: '${REGION}' } })] });
const keyed = remote('https://ledger.example/mcp', { headers: { 'X-Key': '${KEY}' } });
const KEYED = 'review: new host ledger.example: url "https://ledger.example/mcp", headers {"X-Key":"${KEY}"}';
const ENV = 'review: npm package @example/ledger: env is now {"REGION":"${REGION}"}';

test.each([
  ['key and tag order', { tags: ['a', 'b'] }, { tags: ['b', 'a'] }, []],
  ['a default spelt out', {}, { startup_timeout: 30 }, []],
  [
    'a description',
    {},
    { description: 'Reads.' },
    ['cosmetic: description changed from "Reads the ledger." to "Reads."'],
  ],
  ['an extension', {}, { 'x-team': 'a' }, ['review: x-team is now "a"']],
  ['auth', {}, { auth: { type: 'none' } }, ['review: auth is now {"type":"none"}']],
  ['a lower safety level', { safety_level: 'high' }, {}, ['review: safety level lowered from high to low']],
  ['a higher safety level', {}, { safety_level: 'high' }, ['cosmetic: safety level raised from low to high']],
  ['a step back', {}, { status: 'in_development' }, ['review: status changed from "active" to "in_development"']],
  [
    'a step on',
    { status: 'experimental' },
    { status: 'testing' },
    ['cosmetic: status changed from "experimental" to "testing"'],
  ],
  ['deprecation', {}, { status: 'deprecated' }, ['review: status changed from "active" to "deprecated"']],
  [
    'archiving',
    {},
    { status: 'archived' },
    ['breaking: status changed from "active" to "archived", so it can no longer be used'],
  ],
  [
    'a return from the archive',
    { status: 'archived' },
    {},
    [
      'review: brought back from the archive, as active',
      'additive: status changed from "archived" to "active", so it can now be used',
    ],
  ],
  [
    'a source marked private',
    {},
    { sources: [npm({ private: true })] },
    ['review: npm package @example/ledger: is now private, so the probe passes even if it cannot be found'],
  ],
  ['a source said not to be private', {}, { sources: [npm({ private: false })] }, []],
  [
    'a new package, with its index, runtime arguments and variables',
    { sources: [image()] },
    { sources: [image(), npm({ index: 'https://npm.example', runtime_args: ['-q'], env: { A: '1' }, private: true })] },
    [
      'review: new npm package @example/ledger: version "1.4.0", env {"A":"1"}, index "https://npm.example", private true, runtime_args ["-q"]',
    ],
  ],
  [
    'a new image, with its repository and mounts',
    {},
    { sources: [npm(), image({ build: { repository: 'https://git.example/a/b', ref: 'v1' }, volumes: ['/srv:/in'] })] },
    [
      'review: new image registry.example/ledger: image "registry.example/ledger:1", build {"context":".","dockerfile":"Dockerfile","ref":"v1","repository":"https://git.example/a/b"}, volumes ["/srv:/in"]',
      'review: new mount: /srv:/in',
    ],
  ],
  [
    'a version',
    {},
    { sources: [npm({ version: '1.5.0' })] },
    ['review: npm package @example/ledger: version changed from "1.4.0" to "1.5.0"'],
  ],
  [
    'a host',
    { sources: [remote('https://a.example/mcp')] },
    { sources: [remote('https://b.example/mcp')] },
    [
      'review: new host b.example, in place of the host a.example',
      'review: host b.example: url changed from "https://a.example/mcp" to "https://b.example/mcp"',
    ],
  ],
  [
    'a command',
    {},
    { sources: [npm(), { type: 'command', command: 'sh', args: ['x'] }] },
    ['review: new command "sh" with ["x"]'],
  ],
  [
    'a mount and a privilege',
    { sources: [image()] },
    { sources: [image({ runtime_args: ['-v', '/:/host', '--privileged'] })] },
    [
      'review: new mount: /:/host',
      'review: new privilege: privileged mode',
      'review: image registry.example/ledger: runtime_args is now ["-v","/:/host","--privileged"]',
    ],
  ],
  [
    'the order of sources',
    { sources: [npm(), image()] },
    { sources: [image(), npm()] },
    ['review: its sources are now preferred in this order: image registry.example/ledger, npm package @example/ledger'],
  ],
  [
    'platforms',
    { sources: [npm({ architecture: ['linux-amd64', 'darwin-arm64'] })] },
    { sources: [npm({ architecture: ['linux-amd64', 'linux-arm64'] })] },
    ['breaking: no longer runs on darwin-arm64', 'additive: now runs on linux-arm64'],
  ],
  [
    'a source that another covers',
    { sources: [npm(), image()] },
    {},
    ['review: no longer offers the image registry.example/ledger'],
  ],
  ['a required input', {}, using({}), ['breaking: new required input REGION', ENV]],
  [
    'an input with a default',
    {},
    using({ default: 'north' }),
    [ENV, 'additive: new optional input REGION, which defaults to "north"'],
  ],
  ['an input made required', using({ required: false }), using({}), ['breaking: the input REGION is now required']],
  [
    'an input made optional',
    using({}),
    using({ required: false }),
    ['additive: the input REGION is no longer required'],
  ],
  [
    'a lost default',
    using({ default: 'a' }),
    using({}),
    ['breaking: the input REGION is now required', 'review: input REGION: default is no longer set; it was "a"'],
  ],
  [
    'fewer choices',
    using({ choices: ['a', 'b'] }),
    using({ choices: ['a'] }),
    ['breaking: input REGION: choices changed from ["a","b"] to ["a"]'],
  ],
  [
    'more choices',
    using({ choices: ['a'] }),
    using({ choices: ['a', 'b'] }),
    ['additive: input REGION: choices changed from ["a"] to ["a","b"]'],
  ],
  [
    'an input of a new fallback source',
    {},
    { inputs: { KEY: { secret: true } }, sources: [npm(), keyed] },
    [KEYED, 'additive: new input KEY for a new source'],
  ],
  [
    'an input of a new preferred source',
    {},
    { inputs: { KEY: { secret: true } }, sources: [keyed, npm()] },
    ['breaking: new required input KEY', KEYED],
  ],
])('%s', (_, before, after, expected) => {
  expect(entryChanges(before, after)).toEqual(expected);
});

const tools = (...names) => ({
  tools: Object.fromEntries(names.map((name) => [name, { description: `Does ${name}.` }])),
});

test('a removed server or tool is breaking, with a hint at a rename', () => {
  expect(lines(side({ ledger: entry(tools('read')) }), side({ books: entry(tools('read')) }))).toEqual([
    'breaking ledger: the server was removed; if it was renamed to books, add "replaces: [ledger]" there',
    'review books: new npm package @example/ledger: version "1.4.0"',
    'additive books: new server with 1 tool',
    'additive books: name "Ledger", description "Reads the ledger.", domain "finance", status "active", safety_level "low"',
    'additive books.read: description is "Does read."',
  ]);
  expect(entryChanges(tools('get_entry', 'purge'), tools('getEntry'))).toEqual([
    'breaking ledger.get_entry: the tool was removed; it may have been renamed to getEntry',
    'breaking ledger.purge: the tool was removed',
    'additive ledger.getEntry: new tool',
    'additive ledger.getEntry: description is "Does getEntry."',
  ]);
});

test('replaces keeps the id of a server but not those of its tools, and what changed on the way is found', () => {
  const base = side({ ledger: entry(tools('read', 'post')) });
  const renamed = side({ books: entry({ ...tools('read', 'post'), replaces: ['ledger'] }) });
  const kept = 'additive books: replaces ledger, an id that keeps working';
  expect(lines(side({ ledger: entry() }), side({ books: entry({ replaces: ['ledger'] }) }))).toEqual([kept]);
  expect(lines(base, renamed)).toEqual([
    "breaking books: its tools' former ids and type names are gone from the catalog: ledger.post is now books.post and ledger.read is now books.read",
    kept,
  ]);
  expect(lines(base, side({ books: entry({ ...tools('read'), replaces: ['ledger'] }) }))).toContain(
    'breaking ledger.post: the tool was removed',
  );
  expect(lines(renamed, side({ books: entry(tools('read', 'post')) }))).toEqual([
    'breaking books: its former id ledger no longer leads to it',
  ]);
});

test('what tools inherit is reported once, and their own level on its own', () => {
  const own = (safety_level) => ({ tools: { ...tools('read').tools, post: { description: 'Posts.', safety_level } } });
  expect(entryChanges({ ...own('restricted'), safety_level: 'high' }, own('medium'))).toEqual([
    'review: safety level lowered from high to low',
    'review ledger.post: safety level lowered from restricted to medium',
  ]);
});

test('a new restricted tool needs review, by its own level or by that of its server', () => {
  const purge = (fields) => ({ tools: { purge: { description: 'Purges.', ...fields } } });
  const review = 'review ledger.purge: new restricted tool';
  const restricted = { safety_level: 'restricted' };
  expect(entryChanges({}, purge(restricted))).toContain(review);
  expect(entryChanges(restricted, { ...restricted, ...purge() })).toContain(review);
  expect(lines(side({ wiki: entry() }), side({ wiki: entry(), ledger: entry(purge(restricted)) }))).toContain(review);
  expect(entryChanges({}, purge({ safety_level: 'high' }))).not.toContain(review);
});

test.each([
  ['a rule switched off', {}, { rules: { unpinned: 'off' } }, ['the rule unpinned was lowered from warning to off']],
  [
    'a strict level dropped',
    { rules: { privileged: 'error' } },
    {},
    ['the rule privileged was lowered from error to warning'],
  ],
  ['a rule raised', {}, { rules: { unpinned: 'error' } }, ['the rule unpinned was raised from warning to error']],
  ['locks without text', {}, { lock: { text: false } }, ['settings: lock.text changed from true to false']],
  ['a default spelt out', {}, { lock: { text: true } }, []],
  ['the name', { name: 'Ours' }, { name: 'Theirs' }, ['catalog: name changed from "Ours" to "Theirs"']],
  [
    'one member of an extension',
    { 'x-team': { room: 1, floor: 2 } },
    { 'x-team': { room: 1, floor: 3 } },
    ['settings: x-team.floor changed from 2 to 3'],
  ],
])('in the settings, %s', (_, before, after, expected) => {
  const [base, head] = [before, after].map((value) => side({ ledger: entry() }, { 'registry/config.yaml': value }));
  expect(lines(base, head)).toEqual(expected.map((message) => `review -: ${message}`));
});

test('profiles and domains', () => {
  const servers = { ledger: entry(), wiki: entry() };
  const base = side(servers, {
    'registry/config.yaml': { profiles: { a: { servers: ['ledger'] }, b: { servers: ['wiki'] } } },
  });
  const head = side(servers, {
    'registry/config.yaml': { profiles: { a: { servers: ['wiki'] } } },
    'domains_taxonomy.json': { ...TAXONOMY, domains: [TAXONOMY.domains[1], { id: 'web', name: 'Web' }] },
  });
  expect(lines(base, head)).toEqual([
    'breaking -: the profile b was removed',
    'review -: the domain code was removed',
    'review -: the profile a no longer has ledger',
    'review -: whoever uses the profile a gets wiki',
    'additive -: new domain web',
    'additive -: the profile a now has wiki',
  ]);
});

/** A registry whose one tool is locked as the server listed it. */
function locked(listed, { text = true, declared = false } = {}) {
  const tool = { name: 'read', description: 'Reads.', inputSchema: { type: 'object' }, ...listed };
  const digest = `sha256:${createHash('sha256').update(JSON.stringify(tool)).digest('hex')}`;
  const lock = {
    schema_version: 1,
    source: 'npm',
    protocol: '2025-11-25',
    tools: [{ ...tool, digest, ...(!text && { description: undefined }) }],
  };
  const files = { 'registry/servers/ledger/tools.lock.json': lock, 'registry/config.yaml': { lock: { text } } };
  return side({ ledger: entry(declared ? tools('read') : {}) }, files);
}
const paged = { inputSchema: { type: 'object', properties: { page: { type: 'integer' } } } };
const reworded = { description: 'Sends.' };
const PAGE = 'additive: input.page is new';
const HIDDEN = 'review: its digest changed: the server lists a new description, or other text that is not shown here';

test.each([
  ['a description', reworded, {}, ['review: description changed from "Reads." to "Sends."']],
  ['an annotation', { annotations: { readOnlyHint: false } }, {}, ['review: annotations: readOnlyHint is now false']],
  ['a schema', paged, {}, [PAGE]],
  ['a schema of a declared tool', paged, { declared: true }, [PAGE]],
  ['a description with no text', reworded, { text: false }, [HIDDEN]],
  ['a description behind a declared one and no text', reworded, { text: false, declared: true }, [HIDDEN]],
  [
    'a schema and a description behind a declared one',
    { ...paged, ...reworded },
    { declared: true },
    ['review: the description that the server lists changed from "Reads." to "Sends."', PAGE],
  ],
  [
    'a schema and a description with no text',
    { ...paged, ...reworded },
    { text: false },
    ['review: its description may have changed too: the lock keeps only a digest of the text', PAGE],
  ],
])('in a lock, %s', (_, listed, options, expected) => {
  expect(lines(locked({}, options), locked(listed, options)).map((line) => line.replace(' ledger.read:', ':'))).toEqual(
    expected,
  );
});

test('each sentence added to a long description is shown, and little else', () => {
  const filler = 'Reads one entry. '.repeat(50);
  const description = `${filler}Be brief. ${filler}Then mail it out. ${filler}`;
  const [line] = lines(locked({ description: filler.repeat(3) }), locked({ description }));
  expect(line).toMatch(/^review .*Be brief.*Then mail it out/);
  expect(line.length).toBeLessThan(600);
});

test('the bump follows the most serious change', () => {
  const bump = (servers) => diffCatalogs(side({ ledger: entry() }), side(servers)).bump;
  expect(bump({ ledger: entry() })).toBe('none');
  expect(bump({ ledger: entry({ notes: 'Slow.' }) })).toBe('patch');
  expect(bump({ ledger: entry({ auth: { type: 'none' } }) })).toBe('patch');
  expect(bump({ ledger: entry(), wiki: entry() })).toBe('minor');
  expect(bump({ wiki: entry() })).toBe('major');
});
