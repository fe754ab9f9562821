// Vite would transform each source file on its own, send it to every worker, and put a getter before each import.
// Compiled in one go and loaded by Node itself, the same modules cost much less.
import { dirname, join, relative, resolve } from 'node:path';
import { globSync } from 'glob';
import { build } from 'rolldown';

const PROJECT = join(import.meta.dirname, '../..');
const FOLDER = join(PROJECT, '.cache/compiled-sources');

/** A Vite plugin that gives tests a freshly compiled copy of each source file that they import. */
export function compiledSources() {
  const sources = new Set(
    globSync('{scripts,servers/catalog}/**/*.ts', { cwd: PROJECT, absolute: true, ignore: '**/*.d.ts' }),
  );
  let compiled: Promise<unknown> | undefined;
  return {
    name: 'compiled-sources',
    enforce: 'pre',
    config: () => ({ test: { server: { deps: { external: [/\.cache\/compiled-sources\//] } } } }),
    // A watcher has to see which sources each test imports, so it keeps Vite's way.
    configureVitest: ({ vitest }) => vitest.config.watch && sources.clear(),
    async resolveId(id, importer) {
      const file = importer && resolve(dirname(importer), id);
      if (!sources.has(file)) return null;
      compiled ??= compile([...sources]);
      await compiled;
      return join(FOLDER, relative(PROJECT, file).replace(/\.ts$/, '.js'));
    },
  };
}

function compile(input) {
  return build({
    input,
    platform: 'node',
    // Packages stay where they are, but for the compiler's own helpers, which are not installed.
    external: /^(?!@oxc-project\/runtime)[\w@#]/,
    treeshake: false,
    output: { dir: FOLDER, preserveModules: true, preserveModulesRoot: PROJECT, sourcemap: true },
  });
}
