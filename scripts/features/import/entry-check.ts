import { formatJson, type JsonObject } from '../../core/json.ts';
import { ENTRY_BYTES, formatBytes } from '../../core/limits.ts';
import { fileRules } from '../../documents/file-rules.ts';
import { type Document, type Finding, finding, isBlockingWith } from '../../documents/finding.ts';
import { checkShape } from '../../documents/shape.ts';
import { type Entry, type Registry, type RegistryFiles, registryOf, type ServerRecord } from '../../model/registry.ts';
import { type PassedEntries, runRules } from '../../rules/run.ts';

/** An entry that has not been written yet. */
export interface Planned {
  id: string;
  document: Document;
  /** The schema files that come with it, by path. */
  schemas: ReadonlyMap<string, JsonObject>;
}

function schemaDocuments(planned: readonly Planned[]): Map<string, Document> {
  const schemas = planned.flatMap(({ schemas: own }) => [...own]);
  return new Map(schemas.map(([file, value]) => [file, { file, text: formatJson(value), syntax: 'json', value }]));
}

/** A registry's files as they will be once `added` are written. */
function withFiles(disk: RegistryFiles | undefined, added: ReadonlyMap<string, Document>): RegistryFiles {
  return {
    inspect: (path) => (added.has(path) ? { kind: 'file' } : (disk?.inspect(path) ?? { kind: 'missing' })),
    schema: (path) => added.get(path) ?? (disk as RegistryFiles).schema(path),
  };
}

function recordOf({ id, document }: Planned, lock?: ServerRecord['lock']): ServerRecord {
  const at: ServerRecord['at'] = (...path) => ({ document, path });
  return { id, idPlace: at(), value: document.value as Entry, at, lost: () => false, lock };
}

/** The findings that would stop a command, under the registry's settings. */
function errorsOf(subject: Registry, { settings }: Registry, passed?: PassedEntries): Finding[] {
  const severities = settings?.value.rules ?? {};
  const findings = runRules(subject, { blockingUnder: severities, passed });
  return findings.filter((found) => isBlockingWith(severities, found));
}

/** What `validate` would refuse in one entry, leaving aside the other servers and the taxonomy. */
export function errorsIn(planned: Planned, registry: Registry, lock?: ServerRecord['lock']): Finding[] {
  const { document } = planned;
  if (Buffer.byteLength(document.text) > ENTRY_BYTES) {
    return [
      finding(
        fileRules.limit,
        { document, path: [] },
        `its entry would be larger than the limit of ${formatBytes(ENTRY_BYTES)}`,
      ),
    ];
  }
  const { findings } = checkShape(document, 'server');
  if (findings.length > 0) return findings;
  const schemas = schemaDocuments([planned]);
  const files = withFiles(registry.files, schemas);
  const documents = [document, ...schemas.values()];
  const alone = registryOf({ servers: [recordOf(planned, lock)], documents, files, hasUnreadIds: true });
  return errorsOf(alone, registry).filter(({ place }) => documents.includes(place.document));
}

/** What `validate` would refuse once these entries stand among the others, such as a missing dependency. By id. */
export function errorsAmong(planned: readonly Planned[], registry: Registry): Map<string, Finding[]> {
  if (planned.length === 0) return new Map();
  const ids = new Map(planned.map(({ id, document }) => [document, id]));
  const replaced = new Set(ids.values());
  const servers = [...registry.servers.filter(({ id }) => !replaced.has(id)), ...planned.map((one) => recordOf(one))];
  const files = withFiles(registry.files, schemaDocuments(planned));
  const errors = new Map<string, Finding[]>();
  const together = { ...registry, servers, files, documents: [], taxonomy: undefined };
  // Each planned entry has passed alone, and what is wrong within another is not the import's to report.
  const passed: PassedEntries = { has: () => true, add() {} };
  for (const found of errorsOf(together, registry, passed)) {
    const place = [found.place, found.related].find((one) => one && ids.has(one.document));
    const id = place && ids.get(place.document);
    if (place && id !== undefined) errors.set(id, [...(errors.get(id) ?? []), { ...found, place, related: undefined }]);
  }
  return errors;
}
