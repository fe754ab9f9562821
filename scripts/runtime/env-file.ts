import { statSync } from 'node:fs';
import { parse } from 'dotenv';
import { codeOf, UsageError } from '../core/errors.ts';
import { ENTRY_BYTES } from '../core/limits.ts';
import { readText } from '../core/text.ts';
import { installedLauncher } from '../model/launch/this-installation.ts';
import { wordsAround } from '../model/launch/this-tool.ts';

/** The NAME=VALUE lines of a dotenv file. Node 20's own parser misreads indented lines and Windows paths. */
export function readEnvFile(path: string): Record<string, string> {
  try {
    const text = readText(path, ENTRY_BYTES);
    if (text === '' && statSync(path).isFIFO()) {
      const { before } = wordsAround(installedLauncher(), ['--env-file']);
      throw new UsageError(
        `${path} is an empty pipe: Node reads an --env-file before mcp-roster does`,
        `name a regular file, or keep Node from it with: node ${before.join(' ')} …`,
      );
    }
    return parse(text);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') throw new UsageError(`${path} does not exist`);
    throw error;
  }
}
