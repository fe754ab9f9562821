// The library must not import this file: inside a consumer's bundle there is no package to find.
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type { JsonObject } from './json.ts';

const require = createRequire(import.meta.url);
const manifestPath = require.resolve('mcp-roster/package.json');

/** The folder this tool is installed in, whether it runs from source or from its build. */
export const packageRoot: string = dirname(manifestPath);

export const packageManifest: JsonObject & { version: string; files: string[] } = require(manifestPath);

export const packageVersion: string = packageManifest.version;
