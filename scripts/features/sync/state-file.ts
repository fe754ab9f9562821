import { existsSync } from 'node:fs';
import { RosterError } from '../../core/errors.ts';
import { formatJson, valueAt } from '../../core/json.ts';
import { readText } from '../../core/text.ts';
import { nameFor, statePath } from '../../core/user-folders.ts';
import { writeFile } from '../../core/write.ts';
import { readDocument } from '../../documents/document.ts';

const VERSION = 1;

export function stateFile(kind: 'folders' | 'files', path: string): string {
  return statePath('sync', kind, `${nameFor(path)}.json`);
}

export function readState<T>(file: string): T {
  const { value } = readDocument(file, file).document;
  if (valueAt(value, ['version']) === VERSION) return value as T;
  throw new RosterError(`${file} is damaged, or is from a later release`, 'delete it, and give sync its options again');
}

export function writeState(file: string, state: object): void {
  const text = formatJson({ version: VERSION, ...state });
  if (!existsSync(file) || readText(file) !== text) writeFile(file, text, { ownerOnly: true });
}
