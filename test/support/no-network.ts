// Runs before each file of `npm test`. Whatever would leave this machine, such as a probe's lookup of a made-up
// package, goes to a proxy that refuses it.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';

if (!globalThis.refusingProxy) {
  const server = createServer((_, response) => response.writeHead(502).end());
  server.on('connect', (_, socket) => socket.on('error', () => {}).end('HTTP/1.1 502 Bad Gateway\r\n\r\n'));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  globalThis.refusingProxy = `http://127.0.0.1:${server.address().port}`;
}

const { refusingProxy } = globalThis;
const variables = { http_proxy: refusingProxy, https_proxy: refusingProxy, no_proxy: 'localhost,127.0.0.1,::1' };
for (const [name, value] of Object.entries(variables)) {
  process.env[name] = value;
  process.env[name.toUpperCase()] = value;
}
// Or npm would spend a minute on trying again.
process.env.npm_config_fetch_retries = '0';
// No test may keep anything, such as a copy of a catalog, among the developer's own files.
process.env.ROSTER_HOME ??= join(import.meta.dirname, '../../.cache/test-home');
