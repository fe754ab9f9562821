import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build, transformSync } from 'esbuild';
import { packageRoot } from '../core/package.ts';
import { writeFiles } from '../core/write.ts';
import { bundledLicenses, dependencies, REQUIRE_SHIM } from './bundled-dependencies.ts';
import { compileValidators } from './format-validators.ts';

const dist = join(packageRoot, 'dist');
rmSync(dist, { recursive: true, force: true });

writeFiles(
  [...compileValidators()].map(([name, code]) => [
    join(dist, 'validators', `${name}.cjs`),
    transformSync(code, { minify: true, format: 'cjs' }).code,
  ]),
);

await build({
  absWorkingDir: packageRoot,
  entryPoints: { cli: 'scripts/cli/bin.ts', index: 'scripts/index.ts' },
  outdir: dist,
  bundle: true,
  splitting: true,
  plugins: [dependencies],
  banner: { js: REQUIRE_SHIM },
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  logLevel: 'warning',
});
chmodSync(join(dist, 'cli.js'), 0o755);
writeFiles([[join(dist, 'BUNDLED-LICENSES.txt'), bundledLicenses()]]);

// The site's styles and scripts. Each file in entries/ becomes one asset.
await build({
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
  const tsc = join(packageRoot, 'node_modules/typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '--project', 'scripts/dev/tsconfig.types.json'], {
    cwd: packageRoot,
    stdio: 'inherit',
  });
}
