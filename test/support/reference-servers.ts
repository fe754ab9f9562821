import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';

const PROJECT = join(import.meta.dirname, '../..');
const FOLDER = join(PROJECT, '.cache/reference-servers');

/** The reference server "everything" or "memory" as one file, which starts in a third of the time. */
export function referenceMain(name) {
  return join(FOLDER, `${name}.mjs`);
}

export function bundleReferenceServers() {
  for (const name of ['everything', 'memory']) {
    const dist = join(PROJECT, `node_modules/@modelcontextprotocol/server-${name}/dist`);
    // From there "everything" finds the documents that it serves.
    const define = { 'import.meta.url': JSON.stringify(pathToFileURL(join(dist, 'resources/index.js'))) };
    buildSync({
      entryPoints: [join(dist, 'index.js')],
      outfile: referenceMain(name),
      bundle: true,
      minify: true,
      platform: 'node',
      format: 'esm',
      define: name === 'everything' ? define : {},
      banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
    });
  }
}
