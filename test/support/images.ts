import { createHash } from 'node:crypto';
import { chmodSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { SCRIPTED_SERVER } from './probe.ts';
import { scratch, writeTree } from './registry.ts';
import { httpServer } from './upstream.ts';

export const digestOf = (text) => `sha256:${createHash('sha256').update(text).digest('hex')}`;
export const manifestOf = (name, tag) => JSON.stringify({ manifests: [], name, tag });

/** An image registry with these tags by name. It gives two tags a page, which Docker's own does not. */
export async function pagedImageRegistry(tags) {
  const { origin, requests } = await httpServer((request, response) => {
    const url = new URL(request.url, 'http://localhost');
    const [, name, kind, reference] = /^\/v2\/(.+)\/(tags|manifests)\/(.+)$/.exec(url.pathname);
    const all = tags[name] ?? [];
    if (kind === 'tags') {
      const start = all.indexOf(url.searchParams.get('last')) + 1;
      const page = all.slice(start, start + 2);
      if (start + 2 < all.length) response.setHeader('link', `<${url.pathname}?last=${page.at(-1)}>; rel="next"`);
      return response.end(JSON.stringify({ name, tags: page }));
    }
    const tag = all.find((each) => [each, digestOf(manifestOf(name, each))].includes(reference));
    return tag ? response.end(manifestOf(name, tag)) : response.writeHead(404).end();
  });
  return { host: new URL(origin).host, requests };
}

/** The environment in which `docker run` starts scripted-server.mjs, with the script for the image's tag. */
export function dockerRunning(scripts) {
  const files = Object.entries(scripts).map(([tag, script]) => [`${tag}.json`, script]);
  const folder = writeTree(scratch(), {
    ...Object.fromEntries(files),
    docker: `#!/bin/sh
[ "$1" = run ] || exit 0
for image; do :; done
image=\${image%@*}
exec "${process.execPath}" "${SCRIPTED_SERVER}" "$(cat "$(dirname "$0")/\${image##*:}.json")"
`,
  });
  chmodSync(join(folder, 'docker'), 0o755);
  return { PATH: folder + delimiter + process.env.PATH, ROSTER_HOME: scratch() };
}
