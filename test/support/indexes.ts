import { server } from './probe.ts';
import { httpServer } from './upstream.ts';

/** An entry that cannot be started, for want of a key. */
export function keyed(source) {
  return server(
    { ...source, env: { LEDGER_KEY: '${LEDGER_KEY}', ...source.env } },
    { inputs: { LEDGER_KEY: { secret: true } } },
  );
}

/** A server with an answer for each path: a status, HTML or other text, JSON, or a handler. The rest is 404. */
export function pages(answers) {
  return httpServer((request, response) => {
    const answer = answers[request.url.split('?')[0]] ?? 404;
    if (typeof answer === 'function') return answer(request, response);
    if (typeof answer === 'number') return response.writeHead(answer).end();
    const isText = typeof answer === 'string';
    response.writeHead(200, { 'content-type': isText ? 'text/html' : 'application/json' });
    response.end(isText ? answer : JSON.stringify(answer));
  });
}

export const redirectTo = (location) => (_, response) => response.writeHead(302, { location }).end();

/** An address on loopback where a server has just stopped. */
export async function deadOrigin() {
  const { origin, stop } = await httpServer(() => {});
  stop();
  return origin;
}

/** The verdict and the proof of each result of a probe, by id. */
export function outcomesOf({ results, stderr }) {
  if (results.length === 0) throw new Error(stderr);
  return Object.fromEntries(results.map(({ id, verdict, proof }) => [id, `${verdict}, ${proof}`]));
}
