import { execFile, execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';

export const PROJECT = join(import.meta.dirname, '../..');
export const CLI = join(PROJECT, 'dist/cli.js');

// These hand their own stdio to a server, or go on until a signal comes.
const NEEDS_A_PROCESS = ['run', 'gateway', 'serve', 'probe', 'resolve'];

let previousRun = Promise.resolve();

/** Runs a command line in this process. Runs take turns, since each borrows the working folder and the environment. */
export function roster(args, options = {}) {
  if (NEEDS_A_PROCESS.includes(args[0])) return rosterProcess(args, options);
  const run = previousRun.then(() => callMain(args, options));
  previousRun = run.catch(() => {});
  return run;
}

async function callMain(args, { cwd = PROJECT, env = {}, input = '' }) {
  const { main } = await import('../../scripts/cli/main.ts');
  const io = { stdin: Readable.from([Buffer.from(input)]), stdout: new PassThrough(), stderr: new PassThrough() };
  const outputs = Promise.all([text(io.stdout), text(io.stderr)]);
  const before = {
    cwd: process.cwd(),
    env: Object.fromEntries(Object.keys(env).map((name) => [name, process.env[name]])),
  };
  process.chdir(cwd);
  setVariables(env);
  try {
    const code = await main(args, io);
    io.stdout.end();
    io.stderr.end();
    const [stdout, stderr] = await outputs;
    return { code, stdout, stderr, json: () => JSON.parse(stdout) };
  } finally {
    process.chdir(before.cwd);
    setVariables(before.env);
  }
}

function setVariables(variables) {
  for (const [name, value] of Object.entries(variables)) {
    if (value === undefined) delete process.env[name];
    else process.env[name] = value;
  }
}

/** Runs the built executable. It is asynchronous so that a server in the test's own process can answer it. */
export function rosterProcess(args, { cwd = PROJECT, env = {}, input = '' } = {}) {
  return new Promise((resolve) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 1 << 29 };
    const child = execFile(process.execPath, [CLI, ...args], options, (_, stdout, stderr) => {
      resolve({ code: child.exitCode, stdout, stderr, json: () => JSON.parse(stdout) });
    });
    child.stdin.on('error', () => {}).end(input);
  });
}

/** Runs real git, free of the developer's own settings. */
export function git(cwd, ...args) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'init.defaultBranch=main'];
  const env = { ...process.env, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  return execFileSync('git', [...identity, ...args], { cwd, env, encoding: 'utf8', stdio: 'pipe' });
}
