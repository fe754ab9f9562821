import { createHash } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { whereOf } from '../../scripts/dev/record-release/checkout.ts';
import { gateway } from '../support/gateway.ts';
import { readFile, writeTree } from '../support/registry.ts';
import { httpServer, upstream } from '../support/upstream.ts';
import { RELEASES } from './recorded.ts';
import { serveCatalog, WIKI_URL } from './wiki.ts';

// How releases name these files. Reading the recorded files by these names shows that the rule is theirs.
const digest = (key) => createHash('sha256').update(key).digest('hex').slice(0, 32);
const enabledFile = (catalog) => `home/state/enabled/${digest(catalog)}.json`;
const signInFile = (url) => `home/state/oauth/${digest(JSON.stringify([url, null]))}.json`;

/** The wiki, which takes only this access token. */
function wikiAccepting(token) {
  return upstream({
    guard: (request, response) =>
      request.headers.authorization !== `Bearer ${token}` &&
      response.writeHead(401, { 'www-authenticate': 'Bearer' }).end(),
  });
}

/** Calls the wiki through a new gateway, without enabling it first. */
async function callWiki(trial, args) {
  const { client, tools, call } = await gateway([...args, '--remember'], { env: whereOf(trial).env });
  expect(await tools()).toContain('wiki_echo');
  const { text } = await call('wiki_echo');
  await client.close();
  return text;
}

describe.each(RELEASES)('the per-user state of $name', ({ read, open }) => {
  const addresses = read('addresses.json');
  const enabled = read(enabledFile(addresses.catalog));
  const signIn = read(signInFile(addresses.wiki));

  function movedSignIn(wiki, issuer, obtained) {
    const moved = JSON.stringify(signIn)
      .replaceAll(addresses.wiki, 'WIKI_URL')
      .replaceAll(addresses.issuer, issuer.origin)
      .replaceAll('WIKI_URL', wiki.url);
    return { [signInFile(wiki.url)]: { ...JSON.parse(moved), obtained } };
  }

  test('a gateway on a checkout enables what was remembered, and sends the stored access token', () =>
    open(async (trial) => {
      const wiki = await wikiAccepting(signIn.tokens.access_token);
      const issuer = await httpServer((_, response) => response.writeHead(500).end());
      const entry = 'registry-root/registry/servers/wiki/server.yaml';
      writeTree(trial.folder, {
        [entry]: readFile(trial.folder, entry).replace(WIKI_URL, wiki.url),
        [enabledFile(trial.root)]: enabled,
        ...movedSignIn(wiki, issuer, Date.now()),
      });
      expect(await callWiki(trial, ['--root', trial.root])).toBe('ran echo');
      expect(issuer.requests).toEqual([]);
    }));

  test('a gateway on a published catalog renews an expired sign-in with the stored client and refresh token', () =>
    open(async (trial) => {
      const wiki = await wikiAccepting('renewed');
      const asked = [];
      const issuer = await httpServer(async (request, response) => {
        asked.push({ path: request.url, ...Object.fromEntries(new URLSearchParams(await text(request))) });
        response.setHeader('content-type', 'application/json');
        response.end(JSON.stringify({ access_token: 'renewed', token_type: 'Bearer' }));
      });
      const catalog = await serveCatalog(trial.root, wiki.url);
      writeTree(trial.folder, { [enabledFile(catalog)]: enabled, ...movedSignIn(wiki, issuer, 1) });
      expect(await callWiki(trial, ['--catalog', catalog])).toBe('ran echo');
      const { client_id } = signIn.registered.client;
      const { refresh_token } = signIn.tokens;
      expect(asked).toMatchObject([{ path: '/token', client_id, refresh_token, resource: wiki.url }]);
    }));
});
