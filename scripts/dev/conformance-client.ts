// The client that the official conformance suite drives: see docs/oauth.md.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Auth } from '../model/types.generated.ts';
import { connectClient } from '../runtime/connect.ts';
import { listTools } from '../runtime/list-tools.ts';
import { remoteTransport } from '../runtime/remote/transport.ts';

const url = process.argv.at(-1) ?? '';
const context: { client_id?: string; client_secret?: string } = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? '{}');

// What an entry for the scenario's server would say.
const auth: Auth = {
  type: 'oauth',
  client_id: context.client_id,
  client_secret: context.client_secret && '${CLIENT_SECRET}',
};
if (process.env.MCP_CONFORMANCE_SCENARIO === 'auth/basic-cimd') {
  auth.client_id = 'https://conformance-test.local/client-metadata.json';
}

// The suite's authorization server approves at once, so following its redirect is all that a browser would do.
async function signIn(page: string): Promise<void> {
  await fetch(page);
}

const home = mkdtempSync(join(tmpdir(), 'roster-conformance-'));
process.env.ROSTER_HOME = home;
try {
  const options = { auth, lookup: () => context.client_secret, signIn };
  const client = await connectClient(() => remoteTransport({ transport: 'streamable-http', url: [url] }, options), {
    timeout: 20_000,
  });
  try {
    const [tool] = (await listTools(client)).items;
    if (tool) await client.callTool({ name: tool.name, arguments: {} });
  } finally {
    await client.close();
  }
} finally {
  rmSync(home, { recursive: true, force: true });
}
