import { request as send } from 'node:http';
import { connect } from 'node:net';
import { onTestFinished } from 'vitest';
import { httpServer } from './upstream.ts';

/**
 * A proxy that knows only these made-up host names, each as a port on loopback. So a request to one of them succeeds
 * only through it. `seen` lists what it was asked for.
 */
export async function proxyTo(ports) {
  const seen = [];
  const portFor = ({ method, headers }, host) => {
    seen.push({ method, host, authorization: headers['proxy-authorization'] });
    return ports[host];
  };
  const { server, origin } = await httpServer((request, response) => {
    const { hostname, pathname, search } = new URL(request.url);
    const port = portFor(request, hostname);
    if (!port) return response.writeHead(502).end();
    forward(Object.assign(request, { url: pathname + search }), response, port);
  });
  server.on('connect', (request, client) => {
    client.on('error', () => {});
    const port = portFor(request, request.url.split(':')[0]);
    if (!port) return client.end('HTTP/1.1 502 Bad Gateway\r\n\r\n');
    const target = connect(port, '127.0.0.1', () => {
      client.write('HTTP/1.1 200 Connection established\r\n\r\n');
      client.pipe(target).pipe(client);
    });
    target.on('error', () => client.destroy());
    onTestFinished(() => void target.destroy());
  });
  return { origin, seen, hosts: () => [...new Set(seen.map(({ host }) => host))].sort() };
}

export function forward(request, response, port) {
  const { method, headers, url: path } = request;
  const onward = send({ host: '127.0.0.1', port, method, headers, path, agent: false }, (answer) => {
    response.writeHead(answer.statusCode, answer.headers).flushHeaders();
    answer.on('error', () => response.destroy()).pipe(response);
  });
  request.pipe(onward.on('error', () => response.destroy()));
}

/** These proxy settings and no others. */
export function proxySettings(settings) {
  const names = ['http_proxy', 'https_proxy', 'no_proxy'].flatMap((name) => [name, name.toUpperCase()]);
  return { ...Object.fromEntries(names.map((name) => [name, undefined])), ...settings };
}

export const portOf = ({ origin }) => Number(new URL(origin).port);
