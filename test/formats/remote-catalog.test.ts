import { expect, test } from 'vitest';
import { parseDocument } from '../../scripts/documents/document.ts';
import { readRemoteCatalog } from '../../scripts/formats/remote-catalog/read.ts';
import { findingsOf, imported } from './support.ts';

const SECRETS = [{ name: 'wiki.key', env: 'WIKI_KEY' }];
const KEYED = { headers: { Authorization: 'Bearer ${WIKI_KEY}' }, auth: { type: 'api_key', secrets: SECRETS } };
const server = (fields) => ({
  id: 'wiki',
  title: 'Wiki',
  description: 'Reads the wiki.',
  url: 'https://example.com/mcp',
  transport: 'streamable-http',
  auth: { type: 'none' },
  ...fields,
});
const catalog = (...servers) => ({ source: 'Example', count: servers.length, servers });

test.each([
  ['none', {}, []],
  ['oauth', { auth: { type: 'oauth', providers: [{ provider: 'wiki' }] } }, []],
  ['api_key', KEYED, []],
  ['an unknown auth type', { auth: { type: 'basic' } }, ['error invalid-value /servers/0/auth/type']],
  ['api_key with no secrets', { auth: { type: 'api_key' } }, ['error missing-field /servers/0/auth']],
  ['a secret that no header uses', { ...KEYED, headers: {} }, ['warning unused-secret /servers/0/auth/secrets/0/env']],
  [
    'a header that names no secret',
    { ...KEYED, headers: { A: '${WIKI_KYE}' } },
    ['error unknown-placeholder /servers/0/headers/A'],
  ],
  ['another transport', { transport: 'sse' }, ['error invalid-value /servers/0/transport']],
  [
    'a provider with no name',
    { auth: { type: 'oauth', providers: [{}] } },
    ['error missing-field /servers/0/auth/providers/0'],
  ],
])('%s', (_, fields, expected) => {
  expect(findingsOf('servers.json', catalog(server(fields)))).toEqual(expected);
});

test('the count and the ids are checked against the list', () => {
  expect(findingsOf('servers.json', { ...catalog(server()), count: 2 })).toEqual(['error count-mismatch /count']);
  expect(findingsOf('servers.json', catalog(server(), server()))).toEqual(['error duplicate-id /servers/1']);
});

test('an import keeps the auth, makes the readme the homepage, and reports the providers', async () => {
  const oauth = server({ id: 'board', auth: { type: 'oauth', providers: [{ provider: 'board' }] } });
  const file = catalog(server({ ...KEYED, readme: 'https://example.com/docs', category: 'Finance' }), null, oauth);
  const { entry, said, refused } = await imported('servers.json', file);
  expect(entry('wiki')).toMatchObject({
    domain: 'finance',
    homepage: 'https://example.com/docs',
    auth: { type: 'api_key' },
    inputs: { WIKI_KEY: { secret: true } },
    sources: [{ type: 'remote', headers: KEYED.headers }],
  });
  expect(entry('board').auth).toEqual({ type: 'oauth' });
  expect(said('dropped')).toContain('"auth.providers" is dropped');
  expect(refused).toMatchObject([{ source: expect.stringMatching(/^server 2 /) }]);
});

test('reading one for serving leaves out the servers that have errors', () => {
  const text = JSON.stringify(catalog(server({ id: 'bad', url: 'nowhere' }), server()));
  const { servers, findings } = readRemoteCatalog(parseDocument('servers.json', text).document);
  expect(servers.map(({ id }) => id)).toEqual(['wiki']);
  expect(findings).toHaveLength(1);
});
