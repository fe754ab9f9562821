import { createRequire } from 'node:module';
import { dirname } from 'node:path';

const require = createRequire(import.meta.url);

/** The folder this tool is installed in, whether it runs from source or from its build. */
export const packageRoot: string = dirname(require.resolve('mcp-roster/package.json'));

export const packageVersion: string = require('mcp-roster/package.json').version;

/** Loads a CommonJS module on first use, for synchronous code that only sometimes needs it. */
export function lazy<T>(specifier: string): () => T {
  let loaded: T | undefined;
  return () => {
    loaded ??= require(specifier) as T;
    return loaded;
  };
}
