import { join } from 'node:path';
import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { connect, createGateway } from '../../../scripts/client.ts';
import { loadRegistryCatalog, RosterError } from '../../../scripts/index.ts';
import { roster } from '../../support/cli.ts';
import { browse, protectedUpstream } from '../../support/issuer.ts';
import { eventually, isRunning } from '../../support/launch.ts';
import { freePort } from '../../support/ports.ts';
import { eventLog, node, referenceServer, remote, scripted, server } from '../../support/probe.ts';
import { referenceMain } from '../../support/reference-servers.ts';
import { makeRegistry, readFile, scratch } from '../../support/registry.ts';
import { text, upstream } from '../../support/upstream.ts';
import { wireServer } from '../../support/wire.ts';

const INPUT = {
  type: 'object',
  properties: {
    id: { type: 'integer' },
    side: { enum: ['in', 'out'] },
    lines: { items: { required: ['memo'] }, type: 'array' },
  },
  required: ['id'],
  additionalProperties: false,
};
const OUTPUT = { type: 'object', properties: { id: { type: 'integer' } }, required: ['id'] };

/** A registry whose server "books" has the tool echo, and the same with schemas as post. */
function books(source, fields) {
  const post = { description: 'Posts.', input_schema: 'schemas/in.json', output_schema: 'schemas/out.json' };
  const tools = { echo: { description: 'Echoes.' }, post, planned: { description: 'Later.', status: 'stub' } };
  const files = { 'schemas/in.json': INPUT, 'schemas/out.json': OUTPUT };
  return makeRegistry({ books: server(source, { tools, ...fields }) }, files);
}

const call = (root, id, args, ...flags) =>
  roster(['call', id, '--args', args, '--root', root, ...flags], {
    env: { ROSTER_HOME: scratch(), KEY: 'plum-orchard' },
  });

async function connected(root, options) {
  const connection = await connect(loadRegistryCatalog({ root }), 'books', options);
  onTestFinished(() => connection.close());
  return connection;
}

describe('call', () => {
  test.each([
    ['{}', '"id" is missing'],
    ['{"id": "7"}', '"id" must be integer'],
    ['{"id": 7, "sied": "in"}', '"sied" is not a known property (did you mean "side"?)'],
    ['{"id": 7, "side": "up"}', '"side" must be "in" or "out"'],
    ['{"id": 7, "lines": [{}]}', '"lines.0.memo" is missing'],
    ['[7]', 'must be an object'],
    ['{id: 7}', 'not valid JSON'],
  ])('refuses %s before it contacts anything', async (args, message) => {
    const wire = await wireServer();
    const { code, stderr } = await call(books(remote(wire.url)), 'books.post', args);
    expect([code, stderr, wire.requests]).toEqual([2, expect.stringContaining(message), []]);
  });

  test.each([
    ['books.ehco', 2, 'did you mean "books.echo"?'],
    ['books.planned', 1, 'is a stub, so it is not called'],
  ])('refuses the tool %s', async (id, code, message) => {
    expect(await call(books(scripted()), id, '{}')).toMatchObject({ code, stderr: expect.stringContaining(message) });
  });

  test('keeps a long number, and masks a secret that comes back', async () => {
    const result = '{"content":[],"structuredContent":{"id":9007199254740995,"key":"plum-orchard"}}';
    const wire = await wireServer({ on: { 'tools/call': ({ answer }) => answer(result) } });
    const root = books(remote(wire.url, { headers: { 'X-Key': '${KEY}' } }), { inputs: { KEY: { secret: true } } });
    const { code, stdout } = await call(root, 'books.post', '{"id": 9007199254740993}');
    expect([code, stdout]).toEqual([0, '{\n  "id": 9007199254740995,\n  "key": "********"\n}\n']);
    expect(wire.calls).toEqual([expect.stringContaining('{"id":9007199254740993}')]);
  });

  test.each([
    ["a tool's own error", { ...text('No such account.'), isError: true }, 'books.post failed: No such account.'],
    [
      'a result of another shape',
      { content: [], structuredContent: {} },
      'does not match the catalog: "id" is missing',
    ],
  ])('prints %s as JSON, and fails', async (_, result, message) => {
    const { url } = await upstream({ handlers: { 'tools/call': () => result } });
    const run = await call(books(remote(url)), 'books.post', '{"id": 7}', '--format', 'json');
    expect([run.code, run.stderr, run.json()]).toEqual([1, expect.stringContaining(message), result]);
  });

  test('says how a server ended, with its log masked', async () => {
    const source = scripted({ exitOn: 'tools/call', exit: 3, stderr: 'using @KEY\n' }, { env: { KEY: '${KEY}' } });
    const { code, stderr } = await call(books(source, { inputs: { KEY: { secret: true } } }), 'books.echo', '{}');
    expect([code, stderr]).toEqual([1, expect.stringContaining('books exited with code 3\n  using ********')]);
  });
});

describe('connect', () => {
  test('calls the real memory server, with the values that it is given', async () => {
    const file = join(scratch(), 'graph.jsonl');
    const source = { ...referenceServer('memory'), env: { MEMORY_FILE_PATH: '${FILE}' } };
    const root = books(source, { inputs: { FILE: {} }, tools: { create_entities: { description: 'Adds.' } } });
    const memory = await connected(root, { values: { FILE: file } });
    const entities = [{ name: 'Invoices', entityType: 'topic', observations: [] }];
    expect((await memory.call('books.create_entities', { entities })).structuredContent).toEqual({ entities });
    expect(readFile(file)).toContain('Invoices');
  });

  test('reaches a local server that serves HTTP', async () => {
    const port = await freePort();
    const script = `const { Server } = require('node:net'), { listen } = Server.prototype;
Server.prototype.listen = function () { return listen.call(this, ${port}, '127.0.0.1'); };
process.argv[2] = 'streamableHttp';
import(process.argv[1]);`;
    const main = referenceMain('everything');
    const source = {
      ...node('-e', script, main),
      transport: 'streamable-http',
      endpoint: `http://127.0.0.1:${port}/mcp`,
    };
    const { content } = await (await connected(books(source))).call('books.echo', { message: 'hi' });
    expect(content[0].text).toContain('hi');
  });

  test('stops the server on close and after a failed start, and refuses a later call', async () => {
    const { log, pids } = eventLog();
    const connection = await connected(books(scripted({ log })));
    await connection.close();
    await expect(connection.call('books.echo', {})).rejects.toThrow('is closed');
    const hanging = books(scripted({ log, hangOn: 'initialize' }));
    const stop = new AbortController();
    const starting = connected(hanging, { signal: stop.signal });
    await eventually(() => expect(pids()).toHaveLength(2));
    stop.abort(new Error('enough'));
    await expect(starting).rejects.toThrow('enough');
    expect(pids().filter(isRunning)).toEqual([]);
  });

  test('names a missing input, and a value that is no input', async () => {
    const root = books(scripted({}, { env: { TEAM: '${TEAM}' } }), { inputs: { TEAM: {} } });
    await expect(connected(root, { env: {} })).rejects.toThrow('books needs a value for TEAM');
    await expect(connected(root, { values: { TAEM: 'a' } })).rejects.toBeInstanceOf(RosterError);
  });

  test('takes and gives a bigint for a long number', async () => {
    const result = '{"content":[],"structuredContent":{"id":9007199254740995}}';
    const wire = await wireServer({ on: { 'tools/call': ({ answer }) => answer(result) } });
    const connection = await connected(books(remote(wire.url)));
    expect(await connection.call('books.post', { id: 9007199254740993n, side: undefined })).toEqual({
      id: 9007199254740995n,
    });
    expect(wire.calls[0]).toContain('{"id":9007199254740993}');
  });

  test('signs in through its hook, and then needs none', async () => {
    vi.stubEnv('ROSTER_HOME', scratch());
    const guarded = await protectedUpstream();
    const root = books(remote(guarded.url), { auth: { type: 'oauth' } });
    await expect(connected(root)).rejects.toThrow('needs a sign-in');
    await connected(root, { signIn: (url) => void browse(url) });
    expect(await (await connected(root)).call('books.echo', {})).toMatchObject(text('ran echo'));
    expect(guarded.seen.authorization_code).toBe(1);
  });
});

test('createGateway serves an SDK client in memory, with its own env, and closes what it opened', async () => {
  const wiki = await upstream();
  const root = books(remote(wiki.url, { headers: { 'X-Key': '${KEY}' } }), { inputs: { KEY: { secret: true } } });
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  await createGateway(loadRegistryCatalog({ root }), { env: { KEY: 'plum-orchard' } }).connect(theirs);
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(ours);

  await client.callTool({ name: 'enable_remote_mcp_server', arguments: { id: 'books', wait: true } });
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain('books_echo');
  expect(await client.callTool({ name: 'books_echo' })).toMatchObject(text('ran echo'));
  expect(wiki.requests.at(-1).headers['x-key']).toBe('plum-orchard');
  await client.close();
  await eventually(() => expect(wiki.sessions.size).toBe(0));
});
