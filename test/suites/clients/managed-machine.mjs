// Runs commands as on a company's machine. It is meant for mount and network namespaces of its own: the machine's
// `etc` folder stands in for /etc, and on loopback a model records what it is sent, beside the published catalog.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

const [machine, command, ...args] = process.argv.slice(2);

// Copilot CLI wants the certificates even for http.
for (const file of ['passwd', 'group', 'hosts', 'ssl/certs/ca-certificates.crt']) {
  cpSync(join('/etc', file), join(machine, 'etc', file), { dereference: true });
}
execFileSync('mount', ['--bind', join(machine, 'etc'), '/etc']);
execFileSync('ip', ['link', 'set', 'lo', 'up']);

const server = createServer(async (request, response) => {
  const { url, headers } = request;
  if (url === '/catalog.json') return response.end(readFileSync(join(machine, 'catalog.json')));
  appendFileSync(join(machine, 'requests.jsonl'), `${JSON.stringify({ url, headers, body: await text(request) })}\n`);
  response.writeHead(400, { 'content-type': 'application/json' });
  response.end(JSON.stringify({ error: { type: 'invalid_request_error', code: 400, message: 'Recorded.' } }));
});
await once(server.listen(4003, '127.0.0.1'), 'listening');
const [code] = await once(spawn(command, args, { stdio: 'inherit' }), 'exit');
process.exit(code ?? 1);
