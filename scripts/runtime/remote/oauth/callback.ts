import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { codeOf, messageOf, RosterError } from '../../../core/errors.ts';

const PATH = '/callback';
const WAIT_MINUTES = 10;
const PAGE_HEADERS = {
  'content-type': 'text/plain; charset=utf-8',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
  connection: 'close',
};

/** The loopback address to which the browser returns. */
export interface Callback {
  port: number;
  redirectUri: string;
  state: string;
  /** Hands the first return with the right `state` to `finish`, shows the outcome in the browser, and closes. */
  receive(finish: (query: URLSearchParams) => Promise<void>): Promise<void>;
  close(): void;
}

/** Listens on a port, or with 0 on any free one. */
export async function openCallback(wanted: number): Promise<Callback> {
  const server = createServer().listen(wanted, '127.0.0.1');
  await once(server, 'listening').catch((error) => {
    throw new RosterError(`cannot listen for the sign-in on port ${wanted} (${codeOf(error)})`);
  });
  const { port } = server.address() as AddressInfo;
  const state = randomBytes(32).toString('base64url');
  let abandon = (_reason: string): void => {};
  const timer = setTimeout(() => close(`nobody signed in within ${WAIT_MINUTES} minutes`), WAIT_MINUTES * 60_000);

  function close(reason = 'it was cancelled'): void {
    clearTimeout(timer);
    server.close().closeAllConnections();
    abandon(reason);
  }

  const receive: Callback['receive'] = (finish) =>
    new Promise((resolve, reject) => {
      let used = false;
      abandon = (reason) => reject(new RosterError(reason));
      server.on('request', async ({ url = '' }, response) => {
        const query = new URLSearchParams(url.startsWith(`${PATH}?`) ? url.slice(PATH.length) : '');
        // Any web page can send a request here, so a wrong one must not end the real sign-in.
        if (used || query.get('state') !== state) {
          response.writeHead(400, PAGE_HEADERS).end('This is not the sign-in that mcp-roster is waiting for.\n');
          return;
        }
        used = true;
        try {
          await finish(query);
          response.writeHead(200, PAGE_HEADERS).end('Signed in. You can close this page.\n', () => close());
          resolve();
        } catch (error) {
          response.writeHead(400, PAGE_HEADERS).end(`Not signed in: ${messageOf(error)}\n`, () => close());
          reject(error);
        }
        // The browser may have left, and then the page is never sent.
        if (response.destroyed) close();
      });
    });

  return { port, redirectUri: `http://127.0.0.1:${port}${PATH}`, state, receive, close: () => close() };
}
