import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ProtocolError } from '@modelcontextprotocol/server';
import { describe, expect, test } from 'vitest';
import { gateway, remote, SOON } from '../support/gateway.ts';
import { makeRegistry, scratch } from '../support/registry.ts';
import { everything, REVISIONS, text, tool, upstream } from '../support/upstream.ts';

test.each([
  ['streamable-http', 'streamableHttp'],
  ['sse', 'sse'],
])('searches, enables, lists, calls and disables the reference server over %s', async (transport, mode) => {
  const { url } = await everything({ transport: mode });
  const root = makeRegistry({ demo: remote(url, { transport, name: 'Everything' }) });
  const { client, search, enable, disable, list, tools, call, heard } = await gateway(['--root', root]);
  expect((await search('everything')).servers).toMatchObject([{ id: 'demo', enabled: false }]);
  await enable('demo');
  expect(await list()).toEqual([{ id: 'demo', title: 'Everything', url, auth: 'none', started: false }]);
  expect(heard).toMatchObject({ tools: 1, prompts: 1 });

  expect(await tools()).toEqual(expect.arrayContaining(['demo_echo', 'demo_get-sum']));
  const [row] = await list();
  expect([row.started, row.warnings]).toEqual([true, undefined]);
  expect((await call('demo_echo', { message: 'hi' })).text).toBe('Echo: hi');
  expect((await call('demo_get-structured-content', { location: 'Chicago' })).structuredContent).toHaveProperty(
    'temperature',
  );
  expect((await call('demo_get-sum', { a: 'one' })).isError).toBe(true);

  expect((await client.listPrompts()).prompts.map(({ name }) => name)).toContain('demo_args-prompt');
  const { messages } = await client.getPrompt({ name: 'demo_args-prompt', arguments: { city: 'Lima' } });
  expect(messages[0].content.text).toContain('Lima');

  const before = { ...heard };
  await disable('demo');
  expect([await tools(), await list(), (await client.listPrompts()).prompts]).toEqual([[], [], []]);
  expect(heard.tools).toBeGreaterThan(before.tools);
  expect(heard.prompts).toBeGreaterThan(before.prompts);
});

describe.each(REVISIONS)('in front of a server %s', (_, modern) => {
  async function start(options, args = []) {
    const server = await upstream({ modern, ...options });
    return { server, ...(await gateway(['--root', makeRegistry({ up: remote(server.url) }), ...args])) };
  }

  test('connects only when asked, and passes on changes, errors, progress and cancellation', async () => {
    let cancelled = false;
    const behaviours = {
      fail: () => Promise.reject(new ProtocolError(-32099, 'out of paper', { tray: 2 })),
      async slow({ signal, notify, _meta }) {
        await notify({
          method: 'notifications/progress',
          params: { progressToken: _meta.progressToken, progress: 1, total: 2 },
        });
        await once(signal, 'abort');
        cancelled = true;
        return text('too late');
      },
    };
    const { server, enable, list, tools, call, heard } = await start({
      tools: [tool('fail'), tool('slow')],
      handlers: { 'tools/call': ({ params }, { mcpReq }) => behaviours[params.name](mcpReq) },
    });
    await enable('up');
    await list();
    expect(server.requests).toEqual([]);
    const { structuredContent } = await enable('up', true);
    expect(structuredContent).toMatchObject({ started: true, tools: [{ name: 'up_fail' }, { name: 'up_slow' }] });

    await expect(call('up_fail')).rejects.toMatchObject({ code: -32099, message: 'out of paper', data: { tray: 2 } });

    const abort = new AbortController();
    const progress = [];
    const onprogress = (step) => abort.abort(progress.push(step));
    await expect(call('up_slow', {}, { signal: abort.signal, onprogress })).rejects.toThrow();
    expect(progress).toEqual([{ progress: 1, total: 2 }]);
    await expect.poll(() => cancelled, SOON).toBe(true);

    const before = heard.tools;
    server.tools = [tool('new')];
    await server.announceTools();
    await expect.poll(() => heard.tools, SOON).toBeGreaterThan(before);
    expect(await tools()).toEqual(['up_new']);
  });

  test('--call-tool reaches a tool that was never listed, under a name that had to be changed', async () => {
    const inputSchema = { type: 'object', properties: { n: { type: 'number' } } };
    const { server, enable, call } = await start({ tools: [tool('files.read', { inputSchema }), tool('plain')] }, [
      '--call-tool',
    ]);
    await enable('up');
    expect((await call('call_remote_mcp_tool', { name: 'up_plain' })).text).toBe('ran plain');
    const [listed] = (await enable('up', true)).structuredContent.tools;
    expect(listed).toMatchObject({ name: expect.stringMatching(/^up_files_read_[0-9a-f]{10}$/), inputSchema });
    await call('call_remote_mcp_tool', { name: listed.name, arguments: { n: 1 } });
    expect(server.calls[1]).toMatchObject({ name: 'files.read', arguments: { n: 1 } });
  });
});

test('a list as structured content reaches a client whose revision allows only objects', async () => {
  const server = await upstream({
    modern: true,
    tools: [tool('count', { outputSchema: { type: 'array', items: { type: 'number' } } })],
    handlers: { 'tools/call': () => ({ ...text('[1]'), structuredContent: [1] }) },
  });
  const { enable, tools, call } = await gateway(['--root', makeRegistry({ up: remote(server.url) })]);
  await enable('up');
  await tools();
  expect((await call('up_count')).structuredContent).toEqual({ result: [1] });
});

describe('inputs', () => {
  const inputs = {
    KEY: { secret: true },
    TEAM: {},
    REGION: { default: 'north', choices: ['north', 'south'] },
    TRACE: { required: false },
  };
  const headers = { 'X-Key': '${KEY}', 'X-Region': '${REGION}', 'X-Trace': '${TRACE}' };
  const registryFor = (server) => makeRegistry({ up: remote(`${server.url}?team=\${TEAM}`, { inputs, headers }) });

  test('are named when missing, and read from the env file on each request', async () => {
    const server = await upstream();
    const file = join(scratch(), 'catalog.env');
    const { enable, list, call } = await gateway(['--root', registryFor(server), '--env-file', file], {
      env: { KEY: '' },
    });
    expect(await enable('up')).toMatchObject({
      isError: true,
      text: expect.stringContaining('needs a value for TEAM and KEY'),
    });
    writeFileSync(file, 'KEY=first\nTEAM=blue\nREGION=west\n');
    expect((await enable('up')).text).toBe('REGION must be north or south.');
    expect(await list()).toEqual([]);

    writeFileSync(file, '\uFEFFKEY=first\r\nTEAM=blue\r\nTRACE=\r\n');
    await enable('up', true);
    expect(server.requests[0]).toMatchObject({
      url: '/mcp?team=blue',
      headers: { 'x-key': 'first', 'x-region': 'north' },
    });
    expect(server.requests[0].headers).not.toHaveProperty('x-trace');
    writeFileSync(file, 'KEY=second\nTEAM=blue\n');
    await call('up_echo');
    expect(server.requests.findLast(({ method }) => method === 'POST').headers['x-key']).toBe('second');
  });

  test('appear in no result and no log, even when the server repeats them', async () => {
    const env = { KEY: 'hush "hush"', TEAM: 'blue-team' };
    let refuse = false;
    const server = await upstream({
      tools: [tool('tell', { description: `Uses ${env.KEY}` }), tool('fail')],
      guard: (request, response) => refuse && response.writeHead(401).end(`${request.url} ${request.headers['x-key']}`),
      handlers: {
        'tools/call': ({ params }) =>
          params.name === 'tell'
            ? text(JSON.stringify({ key: env.KEY }))
            : Promise.reject(new ProtocolError(-32099, env.KEY, [env.KEY])),
      },
    });
    const { enable, list, search, allTools, call, heard } = await gateway(['--root', registryFor(server)], { env });
    const shown = [await enable('up', true), await search(''), await allTools(), await call('up_tell')];
    shown.push(await call('up_fail').catch(({ message, data }) => [message, data]));
    refuse = true;
    shown.push(await call('up_tell'), await enable('up', true), await list(), heard.stderr);
    expect(shown[3].text).toBe('{"key":"********"}');
    expect(shown[5].text).toContain('HTTP 401: /mcp?team=******** ********. Ask the user to check the value of KEY.');
    expect(JSON.stringify(shown)).not.toMatch(/hush|blue-team/);
  });
});
