import { execFile, execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { onTestFinished } from 'vitest';

export const PROJECT = join(import.meta.dirname, '../..');
export const CLI = join(PROJECT, 'dist/cli.js');

let previousRun = Promise.resolve();

/**
 * Runs a command line to its end, in this process. Without `cwd` it starts in an empty folder, where it cannot find our
 * own registry. Runs take turns, since each borrows the working folder and the environment: a race needs `rosterProcess`.
 */
export function roster(args, { cwd, env = {}, input = '' } = {}) {
  const run = previousRun.then(() =>
    inFolder(cwd, async (folder) => {
      const previousFolder = process.cwd();
      process.chdir(folder);
      const restoreVariables = setVariables(env);
      try {
        const running = callMain(args);
        running.io.stdin.end(input);
        return resultOf(await running.ended, running.stdout, running.stderr);
      } finally {
        process.chdir(previousFolder);
        restoreVariables();
      }
    }),
  );
  previousRun = run.catch(() => {});
  return run;
}

/** Runs the built executable. It is asynchronous so that a server in the test's own process can answer it. */
export function rosterProcess(args, { cwd, env = {}, input = '' } = {}) {
  const run = (folder) =>
    new Promise((resolve) => {
      const options = { cwd: folder, env: { ...process.env, ...env }, maxBuffer: 1 << 29 };
      const child = execFile(process.execPath, [CLI, ...args], options, (_, stdout, stderr) => {
        resolve(resultOf(child.exitCode, stdout, stderr));
      });
      child.stdin.on('error', () => {}).end(input);
    });
  return inFolder(cwd, run);
}

/** Starts a command in this process, with its stdin left open. `env` holds until the test ends, and so does the command. */
export function startInProcess(args, env = {}) {
  const restoreVariables = setVariables(env);
  const running = callMain(args);
  onTestFinished(() => running.stop().finally(restoreVariables));
  return running;
}

/** `stdout` and `stderr` grow as the command writes to `io`. `ended` and `stop()` give its exit code. */
export function callMain(args) {
  const stopper = new AbortController();
  const io = { stdin: new PassThrough(), stdout: new PassThrough(), stderr: new PassThrough(), stop: stopper.signal };
  const running = { io, stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
    io[name].on('data', (chunk) => {
      running[name] += decoder.decode(chunk, { stream: true });
    });
  }
  const ended = import('../../scripts/cli/main.ts').then(async ({ main }) => {
    const code = await main(args, io);
    // What was written last is still on its way through the streams.
    await setImmediate();
    return code;
  });
  const stop = () => {
    io.stdin.end();
    stopper.abort();
    return ended;
  };
  return Object.assign(running, { ended, stop });
}

function resultOf(code, stdout, stderr) {
  return { code, stdout, stderr, json: () => JSON.parse(stdout) };
}

async function inFolder(folder, work) {
  if (folder) return work(folder);
  const empty = realpathSync(mkdtempSync(join(tmpdir(), 'roster-empty-')));
  try {
    return await work(empty);
  } finally {
    rmSync(empty, { recursive: true, force: true });
  }
}

/** Gives a function that puts the earlier values back. */
function setVariables(variables) {
  const earlier = Object.fromEntries(Object.keys(variables).map((name) => [name, process.env[name]]));
  for (const [name, value] of Object.entries(variables)) {
    if (value === undefined) delete process.env[name];
    else process.env[name] = value;
  }
  return () => void setVariables(earlier);
}

/** Runs real git, free of the developer's own settings. */
export function git(cwd, ...args) {
  return runWithGitSettings(cwd, 'git', args);
}

/** Runs a shell line of git commands, which costs a large test process one fork in place of several. */
export function gitLine(cwd, line, ...args) {
  return runWithGitSettings(cwd, 'sh', ['-c', line, 'sh', ...args]);
}

function runWithGitSettings(cwd, command, args) {
  const settings = join(import.meta.dirname, 'gitconfig');
  const env = { ...process.env, GIT_CONFIG_GLOBAL: settings, GIT_CONFIG_NOSYSTEM: '1' };
  return execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
}
