import { McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import manifest from '../package.json' with { type: 'json' };

export function createServer(): McpServer {
  const server = new McpServer({ name: manifest.name, version: manifest.version });

  server.registerTool(
    'count_words',
    {
      description: 'Counts the words in a text.',
      inputSchema: z.object({ text: z.string().describe('The text to count.') }),
      outputSchema: z.object({ words: z.number() }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    ({ text }) => {
      const result = { words: text.split(/\s+/).filter(Boolean).length };
      return { content: [{ type: 'text', text: JSON.stringify(result) }], structuredContent: result };
    },
  );

  return server;
}
