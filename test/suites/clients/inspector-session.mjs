// Runs inside a network namespace: starts the reference server, then each command in turn, and prints their output.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';

const { server, port, commands } = JSON.parse(process.argv[2]);
execFileSync('ip', ['link', 'set', 'lo', 'up']);
const child = spawn(process.execPath, [server, 'streamableHttp'], {
  env: { PORT: port },
  stdio: ['ignore', 'ignore', 'pipe'],
});
// Its first words on stderr say that it is listening.
await once(child.stderr, 'data');
try {
  const outputs = commands.map((args) => JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' })));
  console.log(JSON.stringify(outputs));
} finally {
  child.kill('SIGKILL');
}
