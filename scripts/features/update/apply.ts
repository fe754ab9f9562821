import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { RosterError } from '../../core/errors.ts';
import { writeFiles } from '../../core/write.ts';
import type { ServerRecord } from '../../model/registry.ts';
import { requireServer } from '../../model/selection.ts';
import type { ToolsLock } from '../../model/types.generated.ts';
import { sideOf } from '../../workspace/snapshot.ts';
import { type Inspection, inspectRegistry, inspectValidRegistry, toValidation } from '../../workspace/validate.ts';
import { changelogEntry, diffCatalogs, draftChangeset, withoutQuotes } from '../diff/index.ts';
import { generate } from '../generate/index.ts';
import type { ProbeSubject } from '../probe/index.ts';
import { draftsOf, lockText, movedFile, vanishedTools } from './drafts.ts';
import { type Move, replacementsFor } from './move.ts';

/**
 * Writes one server's pins, lock and changeset at once, unless the registry would get an error by that. It reads the
 * files afresh, since others may share them. Gives what a person should know.
 */
export async function apply(
  root: string,
  { server, lockFile }: ProbeSubject,
  moves: readonly Move[],
  lock?: ToolsLock,
): Promise<string[]> {
  const before = inspectValidRegistry(root);
  const base = sideOf(before.registry, before.findings);
  const replacements = replacementsFor(requireServer(base.catalog, server.id), moves);
  const record = before.registry.servers.find(({ id }) => id === server.id) as ServerRecord;
  const vanished = lock ? vanishedTools(before.registry, record, lock) : [];
  const drafts = draftsOf(movedFile(record, replacements), vanished);
  const newLock = lock && lockText(record, lock);
  if (newLock) drafts.set(lockFile, newLock);

  const after = inspectRegistry(root, drafts);
  const known = new Set(errorsIn(inspectRegistry(root)));
  const errors = errorsIn(after).filter((error) => !known.has(error));
  if (errors.length > 0) throw new RosterError(`the registry would not pass:\n${errors.join('\n')}`);

  const diff = diffCatalogs(base, sideOf(after.registry, after.findings));
  const name = `update-${server.id}-${createHash('sha256').update(JSON.stringify(moves)).digest('hex').slice(0, 8)}`;
  const changeset = draftChangeset(root, name, diff.bump, changelogEntry(diff));
  if (changeset) drafts.set(changeset.file, changeset.text);
  writeFiles([...drafts].map(([file, text]) => [join(root, file), text]));

  const notes = withoutQuotes(diff)
    .changes.filter(({ tool }) => tool)
    .map((change) => `${change.class}: ${change.tool}: ${change.message}`);
  for (const { id, declared } of vanished)
    notes.push(`removed the declaration of ${id} from ${declared?.at().document.file}`);
  notes.push(changeset ? `wrote ${changeset.file}` : 'no changeset was written: that needs a package.json with a name');
  await generate({ root });
  return notes;
}

function errorsIn(inspection: Inspection): string[] {
  const errors = toValidation(inspection).diagnostics.filter(({ severity }) => severity === 'error');
  return errors.map(({ file, rule, message }) => `${file}: ${message} (${rule})`);
}
