import { lstatSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { RosterError } from '../../core/errors.ts';
import { writeFile } from '../../core/write.ts';
import { toDiagnostics } from '../../documents/diagnostic.ts';
import { parseDocument } from '../../documents/document.ts';
import { type Finding, isBlockingWith } from '../../documents/finding.ts';
import { checkShape } from '../../documents/shape.ts';
import { ValidationError } from '../../documents/validation-error.ts';
import { buildCatalog } from '../../model/catalog.ts';
import { readLock, textOfLock } from '../../model/lock.ts';
import type { Registry, ServerRecord } from '../../model/registry.ts';
import { toolsOf } from '../../model/tools.ts';
import type { Catalog, ToolsLock } from '../../model/types.generated.ts';
import { toolNotLocked } from '../../rules/tool-not-locked.ts';
import { LOCK_NAME, lockFileOf } from '../../workspace/layout.ts';
import { inspectRegistry } from '../../workspace/validate.ts';
import type { Declaration, ProbeSubject } from './subject.ts';

export interface ProbeWorkspace {
  catalog: Catalog;
  /** By id, in the catalog's order. */
  subjects: Map<string, ProbeSubject>;
  /** The setting `lock.text`. */
  text: boolean;
}

/**
 * Loads a registry for probing. Errors that only a probe can mend do not stop it: a declared tool that the lock lacks
 * and, when locks are to be rewritten, anything in a lock, such as a merge conflict.
 */
export function loadForProbe(root: string, rewrite: boolean): ProbeWorkspace {
  const { registry, findings } = inspectRegistry(root);
  const settings = registry.settings?.value;
  const errors = findings.filter((found) => isBlockingWith(settings?.rules, found));
  const canMend = ({ rule, place }: Finding): boolean =>
    rule.id === toolNotLocked.id || (rewrite && place.document.file.endsWith(`/${LOCK_NAME}`));
  const blocking = errors.filter((found) => !canMend(found));
  if (blocking.length > 0) throw new ValidationError('the registry', toDiagnostics(blocking, settings?.rules));

  const faulty = new Set(errors.map(({ place }) => place.document.file));
  const servers = registry.servers.map((record) =>
    faulty.has(lockFileOf(record.id)) ? { ...record, lock: undefined } : record,
  );
  const sound = { ...registry, servers };
  const catalog = buildCatalog(sound);
  const declared = declarationsOf(sound, catalog);
  const records = new Map(servers.map((record) => [record.id, record]));
  const subjects = catalog.servers.map((server): [string, ProbeSubject] => {
    const record = records.get(server.id) as ServerRecord;
    const lock = record.lock && readLock(record.lock.at().document);
    const facts = { server, lock, lockFile: lockFileOf(record.id), place: record.at('name') };
    return [server.id, { ...facts, declared: declared.get(server.id) ?? [], alsoTry: [] }];
  });
  return { catalog, subjects: new Map(subjects), text: settings?.lock?.text ?? true };
}

function declarationsOf(registry: Registry, catalog: Catalog): Map<string, Declaration[]> {
  const tools = new Map(catalog.tools.map((tool) => [tool.id, tool]));
  const declarations = new Map<string, Declaration[]>();
  for (const { id, server, listedName: name, declared } of toolsOf(registry)) {
    // A stub is planned, so no server is held to it.
    if (!server || !declared || name === undefined || declared.value.status === 'stub') continue;
    const declaration = {
      name,
      input_schema: (declared.value.input_schema && tools.get(id)?.input_schema) || null,
      output_schema: (declared.value.output_schema && tools.get(id)?.output_schema) || null,
    };
    declarations.set(server.id, [...(declarations.get(server.id) ?? []), declaration]);
  }
  return declarations;
}

/** Refuses a lock that could not be read back, such as one nested past the limit. */
export function writeLock(root: string, file: string, lock: ToolsLock): void {
  const text = textOfLock(lock);
  const { document, findings } = parseDocument(file, text);
  const [fault] = findings.length > 0 ? findings : checkShape(document, 'tools-lock').findings;
  if (fault) throw new RosterError(`its tools cannot be locked: ${fault.message}`);
  const path = join(root, file);
  // Writing through a link from a pull request could reach any file.
  if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) rmSync(path);
  writeFile(path, text);
}
