import { readdirSync, writeFileSync } from 'node:fs';
import { beforeEach, expect, test, vi } from 'vitest';
import { statePath } from '../../../scripts/core/user-folders.ts';
import { Endpoint } from '../../../scripts/runtime/remote/endpoint.ts';
import { checkAddress } from '../../../scripts/runtime/remote/oauth/issuer.ts';
import { browse, protectedUpstream } from '../../support/issuer.ts';
import { readFile, scratch } from '../../support/registry.ts';
import { REVISIONS } from '../../support/upstream.ts';
import { connect } from './connect.ts';

beforeEach(() => {
  vi.stubEnv('ROSTER_HOME', scratch());
  return vi.unstubAllEnvs;
});

const signIn = (url) => void browse(url);
const echo = (client) => client.callTool({ name: 'echo' });

test('without a way to sign in, it fails as needs-auth and asks the issuer nothing', async () => {
  const server = await protectedUpstream();
  await expect(connect(server.url)).rejects.toMatchObject({ kind: 'needs-auth', status: 401 });
  expect(server.issuer.requests).toEqual([]);
});

test.each(REVISIONS)(
  'stored tokens serve a later connection that cannot sign in, to a server %s',
  async (_, modern) => {
    const server = await protectedUpstream({ modern });
    await connect(server.url, { signIn });
    await echo(await connect(server.url));
    expect([server.calls.length, server.seen.authorization_code]).toEqual([1, 1]);
  },
);

test("a token goes to no other address, and the entry's headers do not go to the issuer", async () => {
  const server = await protectedUpstream();
  await connect(server.url, { signIn, headers: { 'X-Key': 'private' } });
  expect(server.issuer.requests.filter(({ headers }) => headers['x-key'])).toEqual([]);
  await expect(connect(`${server.origin}/other`)).rejects.toMatchObject({ kind: 'needs-auth' });
  expect(server.requests.find(({ url }) => url === '/other').headers).not.toHaveProperty('authorization');
});

test.each([
  ['its auth is of another type', { auth: { type: 'api_key' } }],
  ['a header sets Authorization', { auth: { type: 'oauth' }, headers: { Authorization: 'Bearer stale' } }],
])('does not sign in when %s', async (_, options) => {
  const server = await protectedUpstream();
  await expect(connect(server.url, { signIn, ...options })).rejects.toMatchObject({ kind: 'needs-auth' });
  expect(server.issuer.requests).toEqual([]);
});

test('a return with the wrong state is refused, and the real one still works', async () => {
  const server = await protectedUpstream();
  const forge = async (url) => {
    expect(await browse(url, (query) => query.set('state', 'forged'))).toContain('not the sign-in');
    expect(server.seen.authorization_code).toBe(0);
    await browse(url);
  };
  await echo(await connect(server.url, { signIn: forge }));
  expect(server.seen.authorization_code).toBe(1);
});

test('a code from another issuer is not redeemed', async () => {
  const server = await protectedUpstream();
  const mixUp = (url) => browse(url, (query) => query.set('iss', 'https://other.example'));
  await expect(connect(server.url, { signIn: mixUp })).rejects.toThrow(/the sign-in failed: .*issuer/i);
  expect(server.seen.authorization_code).toBe(0);
});

test('a user who refuses is asked once', async () => {
  const server = await protectedUpstream();
  server.rules.user = undefined;
  const ask = vi.fn(signIn);
  await expect(connect(server.url, { signIn: ask })).rejects.toThrow('the sign-in failed: access_denied');
  expect(ask).toHaveBeenCalledOnce();
});

test('an issuer that registers no clients gets a hint', async () => {
  const server = await protectedUpstream({ clients: [{ client_id: 'team', client_secret: 'hush' }] });
  await expect(connect(server.url, { signIn })).rejects.toMatchObject({
    hint: expect.stringContaining('auth.client_id'),
  });
});

test('a token past its lifetime is renewed before it is sent', async () => {
  const server = await protectedUpstream();
  const client = await connect(server.url, { signIn });
  const [file] = readdirSync(statePath('oauth')).map((name) => statePath('oauth', name));
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFile(file)), obtained: 0 }));
  await echo(client);
  expect(server.seen.refresh_token).toBe(1);
});

test("the issuer's outage keeps the sign-in, and its refusal ends it", async () => {
  const server = await protectedUpstream();
  await (await connect(server.url, { signIn })).close();
  const client = await connect(server.url);
  await server.expireAccessTokens();
  server.rules.issuerDown = true;
  await expect(echo(client)).rejects.toThrow('cannot renew the sign-in');
  server.rules.issuerDown = false;
  await echo(client);

  await server.revokeRefreshTokens();
  await server.expireAccessTokens();
  await expect(echo(client)).rejects.toMatchObject({ kind: 'needs-auth' });
  expect(readdirSync(statePath('oauth')).filter((name) => name.endsWith('.json'))).toEqual([]);
});

test('a damaged file leads to a new sign-in', async () => {
  const server = await protectedUpstream();
  await (await connect(server.url, { signIn })).close();
  for (const name of readdirSync(statePath('oauth'))) writeFileSync(statePath('oauth', name), '{"tokens":');
  await connect(server.url, { signIn });
  expect(server.seen.authorization_code).toBe(2);
});

test.each([
  ['http://login.example/authorize', 'not https'],
  ['file:///notes.txt', 'not https'],
  ['https://localhost/authorize', 'an address on this machine'],
])('a server elsewhere may not send its sign-in to %s', (address, fault) => {
  const endpoint = new Endpoint({ transport: 'streamable-http', url: ['https://mcp.example/'] }, {});
  expect(() => checkAddress(endpoint, new URL(address))).toThrow(fault);
});
