import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { codeOf, messageOf, RosterError } from '../../core/errors.ts';
import { formatJson } from '../../core/json.ts';
import { writeFiles } from '../../core/write.ts';
import { withJsonValue } from '../../documents/edit/values.ts';
import type { Document } from '../../documents/finding.ts';
import { schemaComment } from '../../workspace/schema-comment.ts';
import type { Planned } from './entry-check.ts';

// Outside registry/, where `validate` would take what a killed import leaves for misplaced entries.
const STAGING = '.roster-import';

function savedText({ text, bom }: Pick<Document, 'text' | 'bom'>): string {
  return (bom ? '\uFEFF' : '') + text;
}

function withDomains({ text, bom }: Document, ids: readonly string[]): string {
  const nameOf = (id: string): string => id.replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase());
  return savedText({
    bom,
    text: ids.reduce((edited, id) => withJsonValue(edited, ['domains', -1], { id, name: nameOf(id) }), text),
  });
}

/** Removes what a killed import left. */
export function sweepStaging(root: string): void {
  rmSync(join(root, STAGING), { recursive: true, force: true });
}

/**
 * Writes entries so that the registry is whole wherever the process is stopped: domains and schemas come before the
 * entries that name them, and a new server's folder appears with its entry already in it.
 */
export function writeEntries(
  root: string,
  planned: readonly Planned[],
  taxonomy: Document,
  newDomains: readonly string[],
): void {
  const staging = join(root, STAGING);
  const header = schemaComment(root);
  const moves: [from: string, to: string][] = [];
  const inPlace: [path: string, text: string][] = [];
  if (newDomains.length > 0) inPlace.push([join(root, taxonomy.file), withDomains(taxonomy, newDomains)]);
  for (const { schemas } of planned)
    for (const [file, schema] of schemas) inPlace.push([join(root, file), formatJson(schema)]);
  try {
    for (const { id, document } of planned) {
      const path = join(root, document.file);
      if (existsSync(dirname(path))) {
        inPlace.push([path, savedText(document)]);
        continue;
      }
      mkdirSync(join(staging, id), { recursive: true });
      writeFileSync(join(staging, id, basename(path)), header + document.text);
      moves.push([join(staging, id), dirname(path)]);
    }
    writeFiles(inPlace);
    if (moves[0]) mkdirSync(dirname(moves[0][1]), { recursive: true });
    for (const [from, to] of moves) renameSync(from, to);
  } catch (error) {
    throw codeOf(error) ? new RosterError(`cannot write the entries: ${messageOf(error)}`) : error;
  } finally {
    sweepStaging(root);
  }
}
