import { server } from './probe.ts';
import { httpServer } from './upstream.ts';
import { zip } from './zip.ts';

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

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();

/** A package's document. Each version has its manifest's fields and an `age` in days; the last is the latest. */
export function packument(versions, fields = {}) {
  const all = Object.entries(versions);
  return {
    'dist-tags': { latest: all.at(-1)[0] },
    time: Object.fromEntries(all.map(([version, { age = 30 }]) => [version, daysAgo(age)])),
    versions: Object.fromEntries(all.map(([version, manifest]) => [version, { version, bin: 'cli.js', ...manifest }])),
    ...fields,
  };
}

/** The `pages` of a Python project below /simple. Each version has an `age`, and what its wheel holds. */
export function pythonProject(name, versions) {
  const module = name.replaceAll('-', '_');
  const answers = {};
  const files = Object.entries(versions).map(([version, release]) => {
    const { age = 30, yanked = false, tag = 'py3-none-any', scripts = [name], metadata = '', code = '' } = release;
    const record = `${module}-${version}.dist-info`;
    const wheel = zip([
      { name: `${module}.py`, content: code },
      { name: `${record}/METADATA`, content: `Metadata-Version: 2.4\nName: ${name}\nVersion: ${version}\n${metadata}` },
      { name: `${record}/WHEEL`, content: `Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: ${tag}\n` },
      {
        name: `${record}/entry_points.txt`,
        content: `[console_scripts]\n${scripts.map((script) => `${script} = ${module}:${script.replaceAll('-', '_')}\n`).join('')}`,
      },
      { name: `${record}/RECORD` },
    ]);
    const filename = `${module}-${version}-${tag}.whl`;
    answers[`/files/${filename}`] = (_, response) =>
      response.writeHead(200, { 'content-length': wheel.length }).end(wheel);
    return { filename, url: `../../files/${filename}`, hashes: {}, 'upload-time': daysAgo(age), yanked };
  });
  answers[`/simple/${name}/`] = (_, response) => {
    response.writeHead(200, { 'content-type': 'application/vnd.pypi.simple.v1+json' });
    response.end(JSON.stringify({ meta: { 'api-version': '1.1' }, name, files }));
  };
  return answers;
}
