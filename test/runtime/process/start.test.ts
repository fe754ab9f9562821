import { once } from 'node:events';
import { expect, test } from 'vitest';
import { startProcess } from '../../../scripts/runtime/process/start.ts';
import { runTool } from '../../../scripts/runtime/setup/tool.ts';
import { isRunning } from '../../support/launch.ts';

const STUBBORN = `process.on('SIGTERM', () => {}); setInterval(() => {}, 1000); console.log(process.pid);`;
const parentOf = (options) =>
  `require('node:child_process').spawn(process.execPath, ['-e', ${JSON.stringify(STUBBORN)}], { stdio: 'inherit', ...${JSON.stringify(options)} });`;

test.each([{}, { detached: true }])(
  'stopping a process kills a descendant that ignores SIGTERM: %j',
  async (options) => {
    const running = await startProcess({ command: process.execPath, args: ['-e', parentOf(options)], env: {} });
    const pid = Number(await once(running.child.stdout, 'data'));
    expect(isRunning(pid)).toBe(true);
    await running.stop(50);
    expect([isRunning(pid), (await running.exited).signal]).toEqual([false, 'SIGTERM']);
  },
);

test('a setup tool sees only the environment that it is given', async () => {
  const context = { env: { ONLY: '1' }, signal: new AbortController().signal, report: () => {} };
  const { stdout } = await runTool([process.execPath, '-p', '[process.env.ONLY, process.env.PATH].join()'], context);
  expect(stdout).toBe('1,');
});

test("an aborted setup tool rejects with the signal's reason, once its descendants are gone", async () => {
  const controller = new AbortController();
  const context = { env: {}, signal: controller.signal, report: (pid) => controller.abort(Number(pid)) };
  const reason = await runTool([process.execPath, '-e', parentOf({})], context, { showOutput: true }).catch(
    (pid) => pid,
  );
  expect([reason, isRunning(reason)]).toEqual([controller.signal.reason, false]);
});
