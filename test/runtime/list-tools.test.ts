import { describe, expect, test } from 'vitest';
import { listTools } from '../../scripts/runtime/list-tools.ts';
import { REVISIONS, tool, upstream } from '../support/upstream.ts';
import { connect } from './remote/connect.ts';

async function list(page, modern = false) {
  const { url } = await upstream({ modern, handlers: { 'tools/list': ({ params }) => page(params?.cursor) } });
  const { items, ...rest } = await listTools(await connect(url));
  return { names: items.map(({ name }) => name), ...rest };
}

describe.each(REVISIONS)('a server %s', (_, modern) => {
  test('follows every cursor, an empty one too', async () => {
    const pages = { undefined: { tools: [tool('a')], nextCursor: '' }, '': { tools: [tool('b')] } };
    expect(await list((cursor) => pages[cursor], modern)).toEqual({ names: ['a', 'b'], dropped: [] });
  });

  test('drops only the malformed tools, and says why', async () => {
    const tools = [
      tool('a'),
      tool('b', { inputSchema: { type: 'string' } }),
      tool(7),
      tool('a', { title: 'A' }),
      tool('c'),
    ];
    expect(await list(() => ({ tools }), modern)).toEqual({
      names: ['a', 'c'],
      dropped: [
        { name: 'b', reason: expect.stringMatching(/^inputSchema\.type: /) },
        { name: '#3', reason: expect.stringMatching(/^name: /) },
        { name: 'a', reason: 'the name is listed twice' },
      ],
    });
  });
});

test('stops at a repeated cursor', async () => {
  const listing = await list(() => ({ tools: [tool('a')], nextCursor: 'again' }));
  expect(listing).toEqual({ names: ['a'], dropped: [], incomplete: 'the server repeats a cursor' });
});

test('a tool that one page lists twice is reported, even when both are alike', async () => {
  const listing = await list(() => ({ tools: [tool('a'), tool('a')] }));
  expect(listing).toEqual({ names: ['a'], dropped: [{ name: 'a', reason: 'the name is listed twice' }] });
});

test('stops an endless list', async () => {
  const page = (cursor = '') => ({
    tools: Array.from({ length: 3000 }, (_, index) => tool(`${cursor}${index}`)),
    nextCursor: `${cursor}x`,
  });
  const { names, incomplete } = await list(page);
  expect([names.length, incomplete]).toEqual([10_000, 'the list goes on past 10000 tools']);
});
