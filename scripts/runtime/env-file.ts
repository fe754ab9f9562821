import { parse } from 'dotenv';
import { codeOf, UsageError } from '../core/errors.ts';
import { ENTRY_BYTES } from '../core/limits.ts';
import { readText } from '../core/text.ts';

/** The NAME=VALUE lines of a dotenv file. Node 20's own parser misreads indented lines and Windows paths. */
export function readEnvFile(path: string): Record<string, string> {
  try {
    return parse(readText(path, ENTRY_BYTES));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') throw new UsageError(`${path} does not exist`);
    throw error;
  }
}
