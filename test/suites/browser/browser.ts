import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';

const OFFLINE = ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'];

/** To the browser, a name for loopback that does not look like one. */
export const INTRANET_HOST = 'intranet.test';

/** Starts the browser at CHROMIUM, or else the one on PATH. */
export function launch() {
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error('install Chromium, or set CHROMIUM to its path');
  return chromium.launch({
    executablePath,
    args: [
      '--disable-gpu',
      '--no-first-run',
      `--host-resolver-rules=MAP ${INTRANET_HOST} 127.0.0.1`,
      '--no-proxy-server',
      ...OFFLINE,
    ],
  });
}

/** Opens a page in a fresh profile. The test fails on a console error that is not `expected`, or a request to another host. */
export async function open(browser, url, { expected, ...options } = {}) {
  const context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'], ...options });
  const [problems, requests] = [[], []];
  context.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  context.on('weberror', (error) => problems.push(error.error().message));
  context.on('request', (request) => requests.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(problems.filter((problem) => !expected?.test(problem))).toEqual([]);
    expect(requests.filter((request) => new URL(request).origin !== new URL(url).origin)).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(url);
  return Object.assign(page, { requested: requests });
}

/** What axe finds, of any severity. */
export async function violations(page) {
  await page.evaluate(axe.source);
  const results = await page.evaluate('axe.run()');
  return results.violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target).join(', ')}`);
}

/** Like `expect`, for a value that the page comes to in its own time. */
export function eventually(read) {
  return expect.poll(read, { timeout: 30_000 });
}
