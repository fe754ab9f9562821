import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { onTestFinished, vi } from 'vitest';
import { CLI } from './cli.ts';
import { referenceMain } from './reference-servers.ts';
import { readFile, scratch, writeTree } from './registry.ts';
import { inProcessTransport, processTransport } from './stdio.ts';

/** A program that prints how it was started, as JSON. `jsonrpc` keeps `run` from taking the line for a log. */
export const REPORTER = `#!/usr/bin/env node
console.log(JSON.stringify({ jsonrpc: '2.0', file: __filename, args: process.argv.slice(2), cwd: process.cwd(), env: process.env }));
`;

/** The reference memory server as one ES module, which runs without installing anything. */
export function memoryServer() {
  return readFile(referenceMain('memory'));
}

async function connect({ transport, log }, options) {
  const client = new Client({ name: 'test', version: '1.0.0' }, options);
  onTestFinished(() => client.close());
  await client.connect(transport).catch((error) => {
    throw new Error(`${error.message}\n${log()}`);
  });
  return Object.assign(client, { log });
}

/** An SDK client on the stdio of a process. `log()` is what the process has written to stderr. */
export function connectTo({ command, args, env, cwd }, options) {
  return connect(processTransport({ command, args, cwd, env: { ...process.env, ...env } }), options);
}

/** An SDK client of `run` in this process. */
export function connectThroughRun(args, env, options) {
  return connect(inProcessTransport(['run', ...args], env), options);
}

export async function toolNames(client) {
  return (await client.listTools()).tools.map(({ name }) => name);
}

/** The built executable with its stdin left open. `closed` gives its exit code and signal. */
export function startRoster(args, env) {
  // Without "--", Node takes an --env-file among the arguments for its own.
  const child = spawn(process.execPath, ['--', CLI, ...args], { env: { ...process.env, ...env } });
  const running = { child, stdout: '', stderr: '', closed: once(child, 'close') };
  for (const name of ['stdout', 'stderr']) {
    child[name].on('data', (chunk) => {
      running[name] += chunk;
    });
  }
  onTestFinished(() => child.kill());
  return running;
}

/** Retries an assertion until it holds, with patience for a busy machine. */
export function eventually(assertion) {
  return vi.waitFor(assertion, { timeout: 60_000, interval: 25 });
}

export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // An orphan that has ended stays listed where nothing collects it, as in some containers.
    return !(process.platform === 'linux' && /\) Z /.test(readFile(`/proc/${pid}/stat`)));
  } catch {
    return false;
  }
}

/** An executable, first on PATH, that records each call and then runs `script`, in which `args` are its arguments. */
export function recordingProgram(name, script = '') {
  const folder = scratch();
  const record = join(folder, 'calls');
  writeTree(folder, {
    [name]: `#!/usr/bin/env node
const fs = require('node:fs');
const args = process.argv.slice(2);
fs.appendFileSync(${JSON.stringify(record)}, JSON.stringify({ args, env: process.env, cwd: process.cwd() }) + '\\n');
${script}`,
  });
  chmodSync(join(folder, name), 0o755);
  const calls = () =>
    existsSync(record)
      ? readFile(record)
          .trim()
          .split('\n')
          .map((line) => JSON.parse(line))
      : [];
  return { env: { PATH: `${folder}${delimiter}${process.env.PATH}` }, calls };
}
