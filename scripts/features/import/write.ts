import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { discardDraftFolder, withDraftFolder } from '../../core/draft-folder.ts';
import { formatJson } from '../../core/json.ts';
import { writeFailure, writeFiles } from '../../core/write.ts';
import { savedText } from '../../documents/document.ts';
import { editJson } from '../../documents/edit/json.ts';
import type { Document } from '../../documents/finding.ts';
import type { Taxonomy } from '../../model/types.generated.ts';
import { schemaComment } from '../../workspace/schema-comment.ts';
import type { Planned } from './entry-check.ts';

// Outside registry/, where `validate` would take what a killed import leaves for misplaced entries.
const STAGING = '.roster-import';

function withDomains({ text, bom, value }: Document, ids: readonly string[]): string {
  const nameOf = (id: string): string => id.replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase());
  const taxonomy = value as Taxonomy;
  const domains = [...taxonomy.domains, ...ids.map((id) => ({ id, name: nameOf(id) }))];
  return savedText({ bom, text: editJson(text, taxonomy, { ...taxonomy, domains }) });
}

/** Removes what a killed import left. */
export function sweepStaging(root: string): void {
  discardDraftFolder(join(root, STAGING));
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
  const header = schemaComment(root);
  const newFolders = new Map<string, string>();
  const inPlace: [path: string, text: string][] = [];
  if (newDomains.length > 0) inPlace.push([join(root, taxonomy.file), withDomains(taxonomy, newDomains)]);
  for (const { schemas } of planned)
    for (const [file, schema] of schemas) inPlace.push([join(root, file), formatJson(schema)]);
  try {
    withDraftFolder(join(root, STAGING), (draft) => {
      for (const { id, document } of planned) {
        const path = join(root, document.file);
        if (existsSync(dirname(path))) {
          inPlace.push([path, savedText(document)]);
          continue;
        }
        mkdirSync(join(draft.path, id));
        writeFileSync(join(draft.path, id, basename(path)), header + document.text);
        newFolders.set(id, dirname(path));
      }
      writeFiles(inPlace);
      for (const [id, folder] of newFolders) draft.publish(folder, id);
    });
  } catch (error) {
    throw writeFailure('the entries', error);
  }
}
