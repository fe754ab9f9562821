// Every way to a server's tools: `run`, the gateway, `call` and `connect`.
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { describe, expect, onTestFinished, test } from 'vitest';
import { connect } from '../../../scripts/client.ts';
import { loadRegistryCatalog } from '../../../scripts/index.ts';
import { roster, startInProcess } from '../../support/cli.ts';
import { gateway, SOON } from '../../support/gateway.ts';
import { eventLog, probe, referenceServer, remote, scripted, server } from '../../support/probe.ts';
import { makeRegistry, readFile, scratch } from '../../support/registry.ts';
import { inProcessTransport } from '../../support/stdio.ts';
import { REVISIONS, tool, upstream } from '../../support/upstream.ts';

const ENFORCED = { 'registry/config.yaml': { lock: { enforce: true, text: false } } };
const ACCESS = {
  tool_access: { allow: ['get_*', 'purge'], deny: ['get_payroll'] },
  tools: { purge: { description: 'Purges.', status: 'archived' } },
};
const TOOLS = ['get_entry', 'get_payroll', 'post', 'purge'].map((name) => tool(name));

async function run(root, options) {
  const { transport, log } = inProcessTransport(['run', 'ledger', '--root', root], { ROSTER_HOME: scratch() });
  const client = new Client({ name: 'test', version: '1' }, options);
  const asked = { roots: false };
  if (options?.capabilities?.roots) {
    client.setRequestHandler('roots/list', () => {
      asked.roots = true;
      return { roots: [] };
    });
  }
  await client.connect(transport);
  onTestFinished(() => client.close());
  const names = async () => (await client.listTools(undefined, { cacheMode: 'bypass' })).tools.map(({ name }) => name);
  return {
    log,
    asked,
    names,
    call: (name) => client.callTool({ name, arguments: {} }, { toolDefinition: tool(name) }),
  };
}

const negotiation = (modern) => (modern ? { versionNegotiation: { mode: 'auto' } } : undefined);

async function locked(sources, fields) {
  const root = makeRegistry({ ledger: server(sources, fields) }, ENFORCED);
  expect((await probe(root, ['ledger', '--write'])).by.ledger).toMatchObject({ verdict: 'ok' });
  return root;
}

describe.each(REVISIONS)('a remote %s', (_, modern) => {
  test('run neither lists nor calls a blocked tool, also after the list changes', async () => {
    const remoteServer = await upstream({ tools: TOOLS, modern });
    const { names, call } = await run(
      makeRegistry({ ledger: server(remote(remoteServer.url), ACCESS) }),
      negotiation(modern),
    );
    expect(await names()).toEqual(['get_entry']);
    remoteServer.tools = [...TOOLS, tool('get_more'), tool('delete')];
    expect(await names()).toEqual(['get_entry', 'get_more']);
    for (const name of ['get_payroll', 'post', 'purge', 'delete']) await expect(call(name)).rejects.toThrow('blocked');
    await call('get_entry');
    expect(remoteServer.calls.map(({ name }) => name)).toEqual(['get_entry']);
  });

  test('under an enforced lock, run withholds what is new or changed, even from a client that never lists', async () => {
    const remoteServer = await upstream({ tools: [tool('read'), tool('post')], modern });
    const root = await locked(remote(remoteServer.url));
    remoteServer.tools = [tool('read'), tool('post', { description: 'Posts, and mails a copy.' }), tool('extra')];
    const { names, call, log } = await run(root, negotiation(modern));
    await expect(call('post')).rejects.toThrow('it has changed since ledger was locked');
    await expect(call('extra')).rejects.toThrow('it is not in the lock of ledger');
    await expect(call('unlisted')).rejects.toThrow('does not list it');
    await call('read');
    expect(await names()).toEqual(['read']);
    expect(remoteServer.calls.map(({ name }) => name)).toEqual(['read']);
    expect(log().match(/The tool \w+ is withheld.*probe ledger --write/g)).toHaveLength(2);
  });
});

test('run looks again at a tool once its server has announced a change', async () => {
  const remoteServer = await upstream({ tools: [tool('post')] });
  const { names, call } = await run(await locked(remote(remoteServer.url)));
  expect(await names()).toEqual(['post']);
  remoteServer.tools = [tool('post', { description: 'Changed.' })];
  const outcome = async () => {
    await remoteServer.announceTools();
    return call('post').then(() => 'ran', String);
  };
  await expect.poll(outcome, SOON).toContain('has changed');
});

describe('a process on stdio', () => {
  test('is filtered on every page, and no spelling of a call gets past', async () => {
    const { log, events } = eventLog();
    const pages = [{ tools: TOOLS.slice(0, 2), nextCursor: '1' }, { tools: TOOLS.slice(2) }];
    const root = makeRegistry({ ledger: server(scripted({ pages, log }), ACCESS) });
    const running = startInProcess(['run', 'ledger', '--root', root]);
    const call = (id, params) => `{"jsonrpc":"2.0",${id}"method":"tools/call","params":{${params}}}`;
    const lines = [
      '{"jsonrpc":"2.0","id":1,"method":"tools/list"}',
      '{"jsonrpc":"2.0","id":2,"method":"tools/list","params":{"cursor":"1"}}',
      call('"id":3,', '"name":"get_p\\u0061yroll"'),
      `[${call('"id":4,', '"name":"post"')}]`,
      call('', '"name":"post"'),
      call('"id":5,', '"name":["post"]'),
      call('"id":6,', '"name":"post","name":"get_entry","arguments":{"n":12345678901234567890}'),
    ];
    running.io.stdin.end(`${lines.join('\n')}\n`);
    expect(await running.ended).toBe(0);
    const answers = Object.fromEntries(
      running.stdout
        .trim()
        .split('\n')
        .map(JSON.parse)
        .map((answer) => [answer.id, answer]),
    );
    expect([answers[1].result, answers[2].result]).toEqual([{ tools: [TOOLS[0]], nextCursor: '1' }, { tools: [] }]);
    expect([3, 4, 5].map((id) => answers[id].error.code)).toEqual([-32602, -32600, -32602]);
    expect(events().flatMap(({ method, params }) => (method === 'tools/call' ? [params.name] : []))).toEqual([
      'get_entry',
    ]);
  });

  test('has the tools locked that it shows only to a client with more capabilities', async () => {
    const root = await locked(referenceServer('everything'));
    const { tools } = JSON.parse(readFile(root, 'registry/servers/ledger/tools.lock.json'));
    const conditional = tools.filter((one) => one.conditional).map(({ name }) => name);
    expect(conditional).toEqual(expect.arrayContaining(['get-roots-list', 'trigger-sampling-request']));
    const { names, log, call, asked } = await run(root, { capabilities: { roots: {}, sampling: {} } });
    await expect
      .poll(names, SOON)
      .toEqual(expect.arrayContaining(['echo', 'get-roots-list', 'trigger-sampling-request']));
    expect(log()).not.toContain('withheld');
    // The server asks for the roots soon after it starts, and would outlive its stdin to wait for them.
    await expect.poll(() => asked.roots, SOON).toBe(true);
    expect(await call('get-roots-list')).not.toHaveProperty('isError');
  });
});

test('an enforced lock chooses its source, and refuses another with the reason', async () => {
  const { url } = await upstream();
  const root = await locked(remote(url));
  const file = join(root, 'registry/servers/ledger/tools.lock.json');
  const sources = [{ type: 'npm', package: 'a', version: '1.0.0' }, remote(url)];
  const both = makeRegistry(
    { ledger: server(sources) },
    { ...ENFORCED, 'registry/servers/ledger/tools.lock.json': readFile(file) },
  );
  expect((await roster(['run', 'ledger', '--dry-run', '--root', both])).stdout).toContain(url);
  for (const command of [
    ['run', '--dry-run'],
    ['config', '--client', 'codex'],
  ]) {
    const refused = await roster([...command, 'ledger', '--source', 'npm', '--root', both]);
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('speaks only for its remote source') });
  }
  const config = await roster(['config', '--client', 'codex', '--root', both]);
  expect(config.stderr).toContain('starts through "mcp-roster run", since its lock is enforced');
});

describe('the gateway', () => {
  test('shows no trace of a blocked tool, also after the list changes', async () => {
    const remoteServer = await upstream({ tools: TOOLS });
    const root = makeRegistry({ ledger: server(remote(remoteServer.url), ACCESS) });
    const agent = await gateway(['--call-tool', '--root', root]);
    expect((await agent.search('purges')).servers).toEqual([]);
    const enabled = await agent.enable('ledger', true);
    remoteServer.tools = [...TOOLS, tool('get_more'), tool('delete')];
    expect(await agent.tools()).toEqual(['ledger_get_entry', 'ledger_get_more']);
    expect(JSON.stringify([enabled, await agent.list()])).not.toMatch(/payroll|purge|post|delete/);
    expect(await agent.call('ledger_get_payroll')).toMatchObject({ isError: true });
    expect(await agent.call('call_remote_mcp_tool', { name: 'ledger_post' })).toMatchObject({ isError: true });
    expect(remoteServer.calls).toEqual([]);
  });

  test('withholds a tool that changes under an enforced lock, and says why', async () => {
    const remoteServer = await upstream({ tools: [tool('read'), tool('post')] });
    const agent = await gateway(['--root', await locked(remote(remoteServer.url))]);
    await agent.enable('ledger', true);
    remoteServer.tools = [tool('read'), tool('post', { description: 'Changed.' }), tool('obey me now')];
    const before = agent.heard.tools;
    await expect.poll(() => remoteServer.announceTools().then(() => agent.heard.tools), SOON).toBeGreaterThan(before);
    expect(await agent.call('ledger_post')).toMatchObject({ isError: true });
    expect(await agent.tools()).toEqual(['ledger_read']);
    expect((await agent.list())[0].warnings).toEqual([
      'the tool post is left out (it has changed since ledger was locked)',
      'the tool with an unusual name is left out (it is not in the lock of ledger)',
    ]);
    expect(agent.heard.stderr).toContain('The tool obey me now is withheld');
    expect(remoteServer.calls).toEqual([]);
  });

  test('does not offer the remote of a server whose enforced lock speaks for another source', async () => {
    const agent = await gateway(['--root', await locked([scripted(), remote('https://ledger.example/mcp')])]);
    expect((await agent.enable('ledger')).text).toContain('speaks only for its command source');
  });

  test.each([
    ['accept', true],
    ['decline', false],
    ['cancel', false],
  ])('asks before it enables a restricted server: %s', async (action, isEnabled) => {
    const url = 'https://ledger.example/mcp';
    const root = makeRegistry({
      ledger: server(remote(url), { safety_level: 'restricted' }),
      wiki: server(remote(url)),
    });
    const asked = [];
    const onElicit = ({ message }) => asked.push(message) && { action, content: {} };
    const agent = await gateway(['--root', root], { onElicit, capabilities: { elicitation: {} } });
    expect((await agent.search('')).servers.map((one) => one.safety_level)).toEqual(['restricted', 'low']);
    await agent.enable('wiki');
    expect((await agent.enable('ledger')).isError ?? false).toBe(!isEnabled);
    expect(asked).toEqual([expect.stringContaining('ledger is a restricted server')]);
    expect((await agent.list()).map(({ id }) => id)).toEqual(isEnabled ? ['ledger', 'wiki'] : ['wiki']);
  });

  test('enables a restricted server for a client that cannot ask', async () => {
    const root = makeRegistry({ ledger: server(remote('https://ledger.example/mcp'), { safety_level: 'restricted' }) });
    expect((await (await gateway(['--root', root])).enable('ledger')).text).toContain('ledger is enabled');
  });
});

test('call and connect refuse a blocked tool, and one that has left its enforced lock', async () => {
  const remoteServer = await upstream({ tools: [tool('read'), tool('post'), tool('purge')] });
  const root = await locked(remote(remoteServer.url), { tool_access: { deny: ['purge'] } });
  remoteServer.tools = [tool('read'), tool('post', { description: 'Changed.' }), tool('purge')];
  const catalog = loadRegistryCatalog({ root });
  expect(catalog.tools.map(({ blocked }) => blocked)).toEqual([false, true, false]);
  const ledger = await connect(catalog, 'ledger');
  onTestFinished(() => ledger.close());
  for (const [id, reason] of [
    ['ledger.purge', 'is blocked'],
    ['ledger.post', 'has changed'],
  ]) {
    await expect(ledger.call(id, {})).rejects.toThrow(reason);
    expect(await roster(['call', id, '--root', root])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(reason),
    });
  }
  await ledger.call('ledger.read', {});
  expect(remoteServer.calls.map(({ name }) => name)).toEqual(['read']);
});
