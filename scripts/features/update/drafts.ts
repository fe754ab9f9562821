import { RosterError } from '../../core/errors.ts';
import { groupBy } from '../../core/groups.ts';
import { type JsonObject, valueAt, withValues } from '../../core/json.ts';
import { savedText } from '../../documents/document.ts';
import { editEntry } from '../../documents/edit/entry.ts';
import { editTexts } from '../../documents/edit/scalars.ts';
import type { Document } from '../../documents/finding.ts';
import { isSameLock, readLock, textOfLock } from '../../model/lock.ts';
import type { Registry, ServerRecord } from '../../model/registry.ts';
import { type ToolRecord, toolsOf } from '../../model/tools.ts';
import type { ToolsLock } from '../../model/types.generated.ts';
import type { Replacement } from './move.ts';

/** The server's file with its pins moved. No other character of it changes. */
export function movedFile(record: ServerRecord, replacements: readonly Replacement[]): Document {
  const { document } = record.at();
  const changes = replacements.map(({ path, before, after }) => ({
    path: record.at(...path).path,
    before,
    value: after,
  }));
  const isWritten = changes.every(({ path, before }) => valueAt(document.value, path) === before);
  const edited = isWritten ? editTexts(document, changes) : undefined;
  if (edited) return edited;
  throw new RosterError(
    `its pin cannot be moved alone in ${document.file}`,
    'write it out there as plain text, with no anchor or alias',
  );
}

/** The server's declared tools that a lock lacks. A stub is planned, so it stays. */
export function vanishedTools(registry: Registry, record: ServerRecord, lock: ToolsLock): ToolRecord[] {
  const names = new Set(lock.tools.map(({ name }) => name));
  return toolsOf(registry).filter(
    ({ server, declared, listedName = '' }) =>
      server === record && declared && declared.value.status !== 'stub' && !names.has(listedName),
  );
}

/** The texts of the files that change, by their path from the root. `moved` is the server's own file. */
export function draftsOf(moved: Document, vanished: readonly ToolRecord[]): Map<string, string> {
  const documents = new Map([[moved.file, moved]]);
  const places = vanished.flatMap(({ declared }) => declared?.at() ?? []);
  for (const [file, [first, ...others]] of groupBy(places, ({ document }) => document.file)) {
    const document = documents.get(file) ?? (first?.document as Document);
    // From the last, so that no position in a list shifts.
    const removals = [first, ...others]
      .flatMap((place) => (place ? { path: place.path, value: undefined } : []))
      .reverse();
    const value = withValues(document.value as JsonObject, removals);
    if (document === moved && Object.keys(value.tools ?? {}).length === 0) delete value.tools;
    const edited = editEntry(document, value);
    if (!edited)
      throw new RosterError(`the tools that it no longer lists cannot be removed from ${file}`, 'remove them by hand');
    documents.set(file, edited);
  }
  return new Map([...documents].map(([file, document]) => [file, savedText(document)]));
}

/** Undefined when the old lock says the same. */
export function lockText(record: ServerRecord, lock: ToolsLock): string | undefined {
  return record.lock && isSameLock(readLock(record.lock.at().document), lock) ? undefined : textOfLock(lock);
}
