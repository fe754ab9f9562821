import { onTestFinished } from 'vitest';
import { parseTemplate } from '../../../scripts/model/template.ts';
import { connectClient } from '../../../scripts/runtime/connect.ts';
import { remoteTransport } from '../../../scripts/runtime/remote/transport.ts';

/** A client of the server at `url`, which may hold references, as `headers` may. */
export async function connect(url, { transport = 'streamable-http', headers = {}, timeout = 60_000, ...options } = {}) {
  const templates = Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, parseTemplate(value)]));
  const target = { transport, url: parseTemplate(url), headers: templates };
  const client = await connectClient(() => remoteTransport(target, options), { timeout });
  onTestFinished(() => client.close());
  return client;
}
