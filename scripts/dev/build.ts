import { chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync, build as esbuild } from 'esbuild';
import { build as rolldown } from 'rolldown';
import { esmExternalRequirePlugin } from 'rolldown/plugins';
import { packageRoot } from '../core/package.ts';
import { writeFiles } from '../core/write.ts';
import { stampBuild } from './build-stamp.ts';
import { IMPORTED_BUILTINS, lazyBuiltins } from './builtins.ts';
import { bundledLicenses, dependencies } from './bundled-dependencies.ts';
import { REGISTRY_FORMATS, renderFormatTypes } from './format-types.ts';
import { compileOutlines, compileValidators, validatorIndex } from './format-validators.ts';
import { writeLibraryTypes } from './library-types.ts';
import { SHIPPED_CATALOG } from './shipped-catalog.ts';

const dist = join(packageRoot, 'dist');
rmSync(dist, { recursive: true, force: true });

/** Finding Ajv's few helpers in their packages would take longer than a small registry's check. */
function withItsHelpers(contents: string): string {
  const stdin = { contents, resolveDir: packageRoot };
  const { outputFiles } = buildSync({ stdin, bundle: true, minify: true, format: 'cjs', write: false });
  return outputFiles.map(({ text }) => text).join('');
}

const validators = new Map([...compileValidators(), ...compileOutlines()]);
writeFiles([
  ...[...validators].map(([name, code]): [string, string] => [
    join(dist, 'validators', `${name}.cjs`),
    withItsHelpers(code),
  ]),
  [join(dist, 'validators/index.cjs'), validatorIndex([...validators.keys()])],
]);

const registryTypes = await renderFormatTypes(REGISTRY_FORMATS, 'mcp-roster generate');
writeFiles([[join(dist, 'registry-types.js'), `export const REGISTRY_TYPES = ${JSON.stringify(registryTypes)};\n`]]);

// Left alone, a bundler cuts the code that commands share into dozens of files, each of which adds to every start.
// So `validate` gets three: what it shares with the library, our manifest's reader, and the rest. The library must not
// reach `start`, through which a consumer's bundler would find every command.
const CHUNKS = [
  {
    name: 'checks',
    test: /scripts.(workspace.validate|core.write|core.printable)\.ts$|lazy-builtin:|require-node:(events|path)$/,
  },
  { name: 'package', test: /scripts.core.package\.ts$/ },
  { name: 'start', test: /scripts.cli.main\.ts$/ },
];

// The executable and the library.
const { output } = await rolldown({
  cwd: packageRoot,
  input: { cli: 'scripts/cli/bin.ts', index: 'scripts/index.ts', client: 'scripts/client.ts' },
  platform: 'node',
  // jsonc-parser's main file is UMD, whose imports no bundler can follow.
  resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
  transform: { target: 'node20.19' },
  plugins: [
    lazyBuiltins,
    dependencies,
    // Bundled CommonJS would otherwise need a `require`, which a consumer's bundle may not have.
    esmExternalRequirePlugin({ external: IMPORTED_BUILTINS }),
  ],
  output: {
    dir: dist,
    sourcemap: true,
    comments: false,
    // One wider character makes V8 keep a whole file in two bytes a character.
    charset: 'ascii',
    polyfillRequire: false,
    codeSplitting: { groups: CHUNKS },
  },
});
chmodSync(join(dist, 'cli.js'), 0o755);
const bundledFiles = output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
writeFiles([[join(dist, 'BUNDLED-LICENSES.txt'), bundledLicenses(bundledFiles)]]);
writeFiles(Object.entries(SHIPPED_CATALOG).map(([name, text]) => [join(dist, name), text]));

// The site's styles and scripts. Each file in entries/ becomes one asset.
await esbuild({
  absWorkingDir: packageRoot,
  entryPoints: ['scripts/features/site/browser/entries/*'],
  outdir: join(dist, 'site'),
  bundle: true,
  minify: true,
  format: 'iife',
  target: ['chrome111', 'firefox121', 'safari16.4'],
  logLevel: 'warning',
});

if (!process.argv.includes('--no-types')) {
  writeLibraryTypes(join(dist, 'types'));
  stampBuild();
}
