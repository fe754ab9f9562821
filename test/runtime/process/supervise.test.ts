import { expect, test } from 'vitest';
import { byLine } from '../../../scripts/runtime/process/lines.ts';
import { startProcess } from '../../../scripts/runtime/process/start.ts';
import { supervise } from '../../../scripts/runtime/process/supervise.ts';

async function supervised(script) {
  const running = await startProcess({ command: process.execPath, args: ['-e', script], env: {} });
  const stdout = [];
  const stderr = [];
  const into = (lines) => byLine((line) => lines.push(line));
  const exit = await supervise(running, { stdout: into(stdout), stderr: into(stderr) }).ended;
  return { exit, stdout, stderr };
}

test('all output is read before the end is told, a last line without a line break included', async () => {
  expect(await supervised("process.stdout.write('one\\r\\ntwo'); console.error('é'); process.exitCode = 3")).toEqual({
    exit: { code: 3, signal: null },
    stdout: ['one', 'two'],
    stderr: ['é'],
  });
});

test('a descendant that holds the pipes open does not keep the end from coming', async () => {
  const { exit, stdout } = await supervised(`
    require('child_process').spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { stdio: 'inherit' }).unref();
    console.log('done');
  `);
  expect({ code: exit.code, stdout }).toEqual({ code: 0, stdout: ['done'] });
});
