import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';

const PROJECT = join(import.meta.dirname, '../..');
const FOLDER = join(PROJECT, '.cache/reference-servers');
const SDK_FILE = join(FOLDER, 'sdk.mjs');
const SDK_EXPORTS = `export { createMcpHandler, fromJsonSchema, McpServer, Server } from '@modelcontextprotocol/server';
export { serveStdio } from '@modelcontextprotocol/server/stdio';
export { toNodeHandler } from '@modelcontextprotocol/node';`;

/** Where a test's own server script imports the SDK from: one file, which loads in half the time. */
export const SDK = JSON.stringify(pathToFileURL(SDK_FILE));

/** The reference server "everything" or "memory" as one file, which starts in a third of the time. */
export function referenceMain(name) {
  return join(FOLDER, `${name}.mjs`);
}

export function bundleReferenceServers() {
  const distOf = (name) => join(PROJECT, `node_modules/@modelcontextprotocol/server-${name}/dist`);
  const mainOf = (name) => ({ entryPoints: [join(distOf(name), 'index.js')], outfile: referenceMain(name) });
  // From there "everything" finds the documents that it serves.
  const resources = pathToFileURL(join(distOf('everything'), 'resources/index.js'));
  bundle({ ...mainOf('everything'), define: { 'import.meta.url': JSON.stringify(resources) } });
  bundle(mainOf('memory'));
  bundle({ stdin: { contents: SDK_EXPORTS, resolveDir: PROJECT }, outfile: SDK_FILE });
}

function bundle(options) {
  const banner = { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" };
  buildSync({ bundle: true, minify: true, platform: 'node', format: 'esm', banner, ...options });
}
