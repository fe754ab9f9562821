import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { CLI, roster } from '../support/cli.ts';
import { gateway, remote, SOON } from '../support/gateway.ts';
import { browse, protectedUpstream } from '../support/issuer.ts';
import { freePort } from '../support/ports.ts';
import { makeRegistry, scratch } from '../support/registry.ts';

async function setUp(fields = {}, options = {}) {
  const server = await protectedUpstream(options);
  const args = ['--root', makeRegistry({ up: remote(server.url, { auth: { type: 'oauth' }, ...fields }) })];
  const home = scratch();
  return { server, home, args, start: (more) => gateway(args, { home, ...more }) };
}

test('signs in, restarts, survives parallel calls on an expired token, resets and signs in afresh', async () => {
  const { server, home, start } = await setUp();
  const first = await start();
  await first.enable('up');
  expect(await first.tools()).toEqual([]);
  const [row] = await first.list();
  expect(row).toMatchObject({ started: false, auth: 'oauth', error: expect.stringContaining(row.sign_in_url) });
  expect((await first.enable('up', true)).text).toContain(row.sign_in_url);
  const query = Object.fromEntries(new URL(row.sign_in_url).searchParams);
  expect(query).toMatchObject({ code_challenge_method: 'S256', resource: server.url, scope: 'read offline_access' });

  const before = first.heard.tools;
  expect(await browse(row.sign_in_url)).toContain('Signed in');
  await expect.poll(() => first.heard.tools, SOON).toBeGreaterThan(before);
  expect(await first.tools()).toEqual(['up_echo']);
  const folder = join(home, 'state/oauth');
  const modes = [folder, ...readdirSync(folder).map((name) => join(folder, name))].map(
    (path) => statSync(path).mode & 0o777,
  );
  if (process.platform !== 'win32') expect(modes).toEqual([0o700, 0o600]);
  await first.client.close();

  const [second, third] = await Promise.all([start({ ownProcess: true }), start({ ownProcess: true })]);
  for (const { enable } of [second, third]) expect((await enable('up', true)).structuredContent.started).toBe(true);
  for (const round of [1, 2]) {
    await server.expireAccessTokens();
    const calls = [second, third].flatMap(({ call }) => Array.from({ length: 10 }, () => call('up_echo')));
    expect((await Promise.all(calls)).map(({ text }) => text)).toEqual(Array(20).fill('ran echo'));
    expect(server.seen).toMatchObject({ authorization_code: 1, refresh_token: round });
  }
  expect(server.calls).toHaveLength(40);

  expect((await second.reset('up')).structuredContent.cleared).toBe(true);
  expect([readdirSync(folder), await second.list()]).toEqual([[], []]);
  await browse((await second.enable('up', true)).structuredContent.sign_in_url);
  expect((await second.call('up_echo')).text).toBe('ran echo');
  expect(server.seen).toMatchObject({ authorization_code: 2, registrations: 2 });
});

test('signs in through URL elicitation, as a client that was registered beforehand', async () => {
  const port = await freePort();
  const client = {
    client_id: 'team',
    client_secret: 'hush-hush',
    redirect_uris: [`http://127.0.0.1:${port}/callback`],
    grant_types: ['authorization_code', 'refresh_token'],
  };
  const auth = {
    type: 'oauth',
    client_id: 'team',
    client_secret: '${SECRET}',
    callback_port: port,
    scopes: ['read', 'write'],
  };
  const { server, start } = await setUp({ auth, inputs: { SECRET: { secret: true } } }, { clients: [client] });
  const asked = [];
  const onElicit = (params) => {
    asked.push(params);
    void browse(params.url);
    return { action: 'accept' };
  };
  const { enable, call, heard } = await start({ onElicit, env: { SECRET: 'hush-hush' } });
  expect((await enable('up', true)).structuredContent).toMatchObject({ started: true, tools: [{ name: 'up_echo' }] });
  expect(asked).toMatchObject([{ mode: 'url', url: expect.stringContaining('scope=read+write') }]);
  expect(heard.completed).toEqual([asked[0].elicitationId]);
  await server.expireAccessTokens();
  expect((await call('up_echo')).text).toBe('ran echo');
});

test('listing does not wait for the user, and a declined sign-in is not asked again until the next enable', async () => {
  const answers = [];
  const { start } = await setUp();
  const { enable, tools, list, call, client } = await start({
    onElicit: () => new Promise((resolve) => answers.push(resolve)),
  });
  await enable('up');
  expect(await Promise.all([tools(), client.listPrompts(), tools()])).toMatchObject([[], { prompts: [] }, []]);
  await expect.poll(() => answers, SOON).toHaveLength(1);
  answers[0]({ action: 'decline' });
  await expect.poll(async () => (await list())[0].error, SOON).toContain('The user declined to sign in');
  await tools();
  expect((await call('up_echo')).text).toContain('declined');
  expect([answers.length, (await list())[0].sign_in_url]).toEqual([1, undefined]);

  const waiting = enable('up', true);
  await expect.poll(() => answers, SOON).toHaveLength(2);
  answers[1]({ action: 'cancel' });
  expect(await waiting).toMatchObject({ isError: true, text: expect.stringContaining('declined') });
});

test('a call that needs more scope gets a new link, and the other tools stay', async () => {
  const { server, start } = await setUp();
  const { enable, call, list } = await start();
  await browse((await enable('up', true)).structuredContent.sign_in_url);
  await call('up_echo');
  server.rules.scope = 'write';
  const { isError, text } = await call('up_echo');
  const [row] = await list();
  expect([isError, row.tools]).toEqual([true, ['up_echo']]);
  expect(text).toContain(row.sign_in_url);
  await browse(row.sign_in_url);
  expect((await call('up_echo')).text).toBe('ran echo');
});

test('run signs in, and then the gateway and the probe need not', async () => {
  const { server, home, args, start } = await setUp();
  // With nothing on PATH, no real browser opens.
  const env = { ROSTER_HOME: home, PATH: scratch() };
  const probe = async () => (await roster(['probe', 'up', ...args, '--format', 'json'], { env })).json().results;
  expect(await probe()).toMatchObject([{ verdict: 'needs-auth' }]);

  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [CLI, 'run', 'up', ...args],
    env,
    stderr: 'pipe',
  });
  createInterface(transport.stderr).on('line', (line) => line.startsWith(server.issuer.origin) && browse(line));
  const client = new Client({ name: 'test', version: '1.0.0' });
  onTestFinished(() => client.close());
  await client.connect(transport);
  expect((await client.listTools()).tools).toMatchObject([{ name: 'echo' }]);

  await server.expireAccessTokens();
  expect(await probe()).toMatchObject([{ verdict: 'ok', tools: ['echo'] }]);
  expect((await (await start()).enable('up', true)).structuredContent.started).toBe(true);
  expect(server.seen).toMatchObject({ authorization_code: 1, refresh_token: 1 });
});
