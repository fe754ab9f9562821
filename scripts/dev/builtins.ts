import { builtinModules } from 'node:module';
import type { Plugin } from 'rolldown';

// An `import` of a built-in module runs all its getters. Those of these three open stdin and load much of Node that a
// short run never uses, so the bundle gets them as plain objects.
const LAZY = /^node:(fs|process|util)$/;
const PREFIX = 'lazy-builtin:';

export const lazyBuiltins: Plugin = {
  name: 'lazy-builtins',
  resolveId: { filter: { id: LAZY }, handler: (id) => PREFIX + id },
  load: {
    filter: { id: new RegExp(`^${PREFIX}`) },
    handler: (id) => `module.exports = globalThis.process.getBuiltinModule('${id.slice(PREFIX.length)}');`,
  },
  // Commander needs child processes only for commands that are programs of their own, and we have none.
  transform: {
    filter: { id: /node_modules.commander.lib.command\.js$/ },
    handler: (source) => ({ code: source.replace("require('node:child_process')", '{}'), map: { mappings: '' } }),
  },
};

/** Every other name of a built-in module. */
export const IMPORTED_BUILTINS = builtinModules
  .filter((name) => !name.startsWith('node:'))
  .flatMap((name) => [name, `node:${name}`])
  .filter((id) => !LAZY.test(id));
