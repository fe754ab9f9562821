import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Plugin, transformSync } from 'esbuild';
import { packageRoot } from '../core/package.ts';

/** Every run needs these, and loading them as packages is a large part of a short one. The rest stay external. */
const BUNDLED = ['commander', 'js-yaml'];

/** commander is CommonJS, and requires Node's own modules. */
export const REQUIRE_SHIM =
  "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);";

export const dependencies: Plugin = {
  name: 'dependencies',
  setup(build) {
    build.onResolve({ filter: /^[^./]/ }, ({ path, kind }) =>
      kind === 'entry-point' || BUNDLED.includes(path) ? undefined : { path, external: true },
    );
    // js-yaml builds its parser state with object spread. Node 20 gives each such object a hidden class of its own,
    // which makes parsing twice as slow.
    build.onLoad({ filter: /js-yaml\.mjs$/ }, ({ path }) => ({
      contents: transformSync(readFileSync(path, 'utf8'), { supported: { 'object-rest-spread': false } }).code,
    }));
  },
};

export function bundledLicenses(): string {
  const notice = (name: string): string => readFileSync(join(packageRoot, 'node_modules', name, 'LICENSE'), 'utf8');
  return BUNDLED.map((name) => `${name}\n\n${notice(name)}`).join('\n\n');
}
