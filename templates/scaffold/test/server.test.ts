import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const client = new Client({ name: 'test', version: '0.0.0' });

before(() => client.connect(new StdioClientTransport({ command: 'node', args: ['--import', 'tsx', 'src/main.ts'] })));
after(() => client.close());

test('count_words counts what is between spaces', async () => {
  const result = await client.callTool({ name: 'count_words', arguments: { text: ' one two\nthree ' } });
  assert.deepEqual(result.structuredContent, { words: 3 });
});
