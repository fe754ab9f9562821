import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { executableOf, type Trial } from './checkout.ts';

/** Lends a client of the checkout's gateway. */
export async function withGateway<T>(trial: Trial, args: string[], work: (client: Client) => Promise<T>): Promise<T> {
  const client = new Client({ name: 'record-release', version: '1.0.0' });
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [executableOf(trial.checkout), 'gateway', ...args],
    cwd: trial.root,
    env: { ROSTER_HOME: join(trial.folder, 'home') },
    stderr: 'ignore',
  });
  await client.connect(transport);
  try {
    return await work(client);
  } finally {
    await client.close();
  }
}
