import { parseEnv } from 'node:util';
import { codeOf, UsageError } from '../core/errors.ts';
import { ENTRY_BYTES } from '../core/limits.ts';
import { readText } from '../core/text.ts';

/** The NAME=VALUE lines of a dotenv file. */
export function readEnvFile(path: string): Record<string, string> {
  try {
    return parseEnv(readText(path, ENTRY_BYTES).trimStart()) as Record<string, string>;
  } catch (error) {
    if (codeOf(error) === 'ENOENT') throw new UsageError(`${path} does not exist`);
    throw error;
  }
}
