import { once } from 'node:events';
import { createServer } from 'node:http';
import { Readable } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { download } from '../../scripts/core/download.ts';
import { loadCatalog, loadRegistryCatalog } from '../../scripts/index.ts';
import { roster } from '../support/cli.ts';
import { entry, makeRegistry } from '../support/registry.ts';

async function serve(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

const catalog = () => loadRegistryCatalog({ root: makeRegistry({ ledger: entry() }) });
const serveJson = (value) => serve((_, response) => response.end(JSON.stringify(value)));

test('a catalog loads through a redirect, and fields added later are kept', async () => {
  const later = { ...catalog(), added: 1 };
  later.servers[0].added = 2;
  later.servers[0].sources[0].added = 3;
  const target = await serveJson(later);
  const url = await serve((_, response) => response.writeHead(302, { location: target }).end());
  expect(await loadCatalog(url)).toEqual(later);
  expect((await roster(['show', 'ledger', '--catalog', url, '--format', 'json'])).json().id).toBe('ledger');
});

test.each([
  ['is of a newer format', (good) => ({ ...good, schema_version: 2 }), /schema_version 2/],
  ['is something else', () => ({ mcpServers: {} }), /is not a catalog/],
  ['breaks the schema', (good) => ({ ...good, servers: [{ ...good.servers[0], status: 'live' }] }), /has 1 error/],
])('a catalog that %s is refused', async (_, spoil, message) => {
  await expect(loadCatalog(await serveJson(spoil(catalog())))).rejects.toThrow(message);
});

test('an endless download stops at the size limit', async () => {
  const url = await serve((_, response) => {
    const chunk = Buffer.alloc(1 << 16);
    new Readable({
      read() {
        this.push(chunk);
      },
    }).pipe(response);
  });
  await expect(download(url, { limit: 1 << 20 })).rejects.toThrow('larger than the limit of 1 MiB');
});

test('a download that stalls stops at the time limit', async () => {
  const url = await serve((_, response) => response.write('{'));
  await expect(download(url, { limit: 100, timeout: 0.2 })).rejects.toThrow('did not finish');
});

test('a failure names the address without its signature', async () => {
  const url = await serve((_, response) => response.writeHead(403).end());
  await expect(download(`${url}/list.json?signature=private`, { limit: 100 })).rejects.toThrow(
    new RegExp(`^${url}/list.json answered HTTP 403$`),
  );
});

test('anything but https or loopback is refused before a request is made, after a redirect too', async () => {
  await expect(download('http://example.invalid/a', { limit: 100 })).rejects.toThrow('is not an https address');
  const url = await serve((_, response) => response.writeHead(302, { location: 'file:///etc/passwd' }).end());
  await expect(download(url, { limit: 100 })).rejects.toThrow('which is not https');
});
