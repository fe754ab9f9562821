// Runs a command while the reference server answers on loopback, behind a check of the Authorization header:
// streamable HTTP on port 4001 and SSE on port 4002. It is meant for a network namespace of its own.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { fileURLToPath } from 'node:url';

const everything = fileURLToPath(import.meta.resolve('@modelcontextprotocol/server-everything/dist/index.js'));

async function serve(transport, port) {
  const inner = port + 100;
  const server = spawn(process.execPath, [everything, transport], {
    env: { PORT: String(inner) },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  await new Promise((resolve) => server.stderr.on('data', (line) => line.includes(`port ${inner}`) && resolve()));
  const gate = createServer((incoming, response) => {
    const { method, url: path, headers } = incoming;
    if (headers.authorization?.split(' ')[1] !== 'open-sesame') return response.writeHead(403).end();
    const forwarded = request({ host: '127.0.0.1', port: inner, method, path, headers }, (answer) => {
      response.writeHead(answer.statusCode, answer.headers).flushHeaders();
      answer.pipe(response);
    });
    incoming.pipe(forwarded.on('error', () => response.destroy()));
  });
  await once(gate.listen(port, '127.0.0.1'), 'listening');
}

execFileSync('ip', ['link', 'set', 'lo', 'up']);
await Promise.all([serve('streamableHttp', 4001), serve('sse', 4002)]);
const [command, ...args] = process.argv.slice(2);
const [code] = await once(spawn(command, args, { stdio: 'inherit' }), 'exit');
process.exit(code ?? 1);
