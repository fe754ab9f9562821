// A server on stdio with the faults that no real one shows on demand. Its one argument is a JSON script.
// It is started very often, and importing these modules would add a third to each start.
const builtin = process.getBuiltinModule;
const { appendFileSync } = builtin('node:fs');
const { createInterface } = builtin('node:readline');

const script = JSON.parse(process.argv[2] ?? '{}');
const { pages = [{ tools: script.tools ?? [{ name: 'echo', inputSchema: { type: 'object' } }] }] } = script;
const record = (event) => script.log && appendFileSync(script.log, `${JSON.stringify(event)}\n`);
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const STUBBORN = 'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000)';

record({ pid: process.pid, env: process.env });
if (script.stubborn) {
  const { spawn } = builtin('node:child_process');
  process.on('SIGTERM', () => {});
  setInterval(() => {}, 1000);
  for (const detached of [false, true]) {
    record({ pid: spawn(process.execPath, ['-e', STUBBORN], { detached, stdio: 'inherit' }).pid });
  }
}
if (script.stdout) process.stdout.write(script.stdout);
if (script.stderr) process.stderr.write(script.stderr.replace(/@(\w+)/g, (_, name) => process.env[name]));
if (script.flood) {
  const chunk = script.flood.repeat(65_536 / script.flood.length);
  const stream = process[script.floodOn ?? 'stdout'];
  const pour = () => stream.write(chunk, () => setImmediate(pour));
  pour();
}
if (script.port) {
  const { createServer } = builtin('node:http');
  createServer((_, response) => response.end('{"status":"up","uptime":1}')).listen(script.port, '127.0.0.1');
}

let refusals = script.refusePings ?? 0;
function answer({ method, params }) {
  if (method === 'initialize') {
    if (script.greeting) return script.greeting;
    const { protocolVersion } = params;
    return { result: { protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'scripted', version: '1' } } };
  }
  if (method === 'tools/list') return { result: pages[Number(params?.cursor ?? 0)] };
  if (method === 'ping') return refusals-- > 0 ? { error: { code: -32603, message: 'warming up' } } : { result: {} };
  return { error: { code: -32601, message: 'Method not found' } };
}

if (script.exit !== undefined && !script.exitOn) process.exitCode = script.exit;
else {
  createInterface({ input: process.stdin }).on('line', (line) => {
    const request = JSON.parse(line);
    record(request);
    if (request.method === script.exitOn) process.exit(script.exit);
    if (request.id === undefined || request.method === script.hangOn) return;
    send({ id: request.id, ...answer(request.method === script.unknown ? {} : request) });
  });
}
