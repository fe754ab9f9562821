import { join } from 'node:path';
import { isObject, valueAt } from '../core/json.ts';
import { ENTRY_BYTES } from '../core/limits.ts';
import { didYouMean } from '../core/suggest.ts';
import { readDocument } from '../documents/document.ts';
import { type Document, type Finding, finding, keyOf, wholeFile } from '../documents/finding.ts';
import { type Checked, checkShape, type ShapeOptions, wholeOf } from '../documents/shape.ts';
import type { Format } from '../formats/format.ts';
import { recognise } from '../formats/index.ts';
import { manager } from '../formats/manager/format.ts';
import { readManager } from '../formats/manager/read.ts';
import { readToolsRegistry } from '../formats/tools-registry/read.ts';
import { type Entry, type Registry, registryOf, type ServerRecord } from '../model/registry.ts';
import type { Settings, Taxonomy, ToolsLock } from '../model/types.generated.ts';
import { rulesOf } from '../rules/all.ts';
import { layoutRules } from '../rules/layout.ts';
import { type Drafts, RegistryDisk } from './disk.ts';
import { ENTRY_HINT, type ServerFolder, scanLayout } from './layout.ts';

/** Gives the value of an entry that passed before with this text and this lock. */
type RecallEntry = (entry: Document, lock: Document | undefined) => unknown;

/** What is known of entries under this taxonomy and these settings. */
export type Recall = (common: readonly Document[]) => RecallEntry;

/** Reads every file of a registry into one model. `findings` also gains those of tool schemas as rules read them. */
export function loadRegistry(
  root: string,
  drafts?: Drafts,
  recall?: Recall,
): { registry: Registry; findings: Finding[] } {
  const disk = new RegistryDisk(root, drafts);
  const layout = scanLayout(disk);
  const registry = registryOf({ files: disk, documents: disk.documents, version: versionOf(root, disk) });

  if (layout.taxonomy) registry.taxonomy = shaped<Partial<Taxonomy>>(disk, disk.read(layout.taxonomy), 'taxonomy');
  if (layout.settings) registry.settings = loadSettings(disk, disk.read(layout.settings));
  const recallEntry = recall?.(disk.documents);
  const inManagerFiles: ServerRecord[] = layout.managerFiles.flatMap((path) => {
    const servers = loadManagerFile(disk, disk.read(path));
    if (!servers) registry.hasUnreadIds = true;
    return (servers ?? []).map((server) => ({ ...server, definedIn: path }));
  });
  const managed = new Map(inManagerFiles.map((server) => [server.id, server]));
  for (const folder of layout.servers) {
    const owner = folder.lacksEntry && folder.lock ? managed.get(folder.id) : undefined;
    if (owner) {
      owner.lock = loadLock(disk, folder);
      continue;
    }
    // Its server may be in a manager file that cannot be read.
    if (folder.lacksEntry && !(folder.lock && registry.hasUnreadIds)) reportNoEntry(disk, folder);
    const server = loadServer(disk, folder, recallEntry);
    if (server) registry.servers.push(server);
    else registry.unreadIds.add(folder.id);
  }
  for (const server of inManagerFiles) registry.servers.push(server);
  if (layout.tools) {
    const { tools, findings } = readToolsRegistry(disk.read(layout.tools));
    for (const found of findings) disk.findings.push(found);
    registry.tools = tools ?? [];
    if (!tools && registry.servers.length === 0) registry.hasUnreadIds = true;
  }
  return { registry, findings: disk.findings };
}

function shaped<T>(
  disk: RegistryDisk,
  document: Document,
  schema: string,
  options?: ShapeOptions,
): Checked<T> | undefined {
  const { checked, findings } = checkShape<T>(document, schema, options);
  for (const found of findings) disk.findings.push(found);
  return checked;
}

function versionOf(root: string, disk: RegistryDisk): string {
  if (disk.inspect('package.json').kind !== 'file') return '0.0.0';
  const { document, findings } = readDocument(join(root, 'package.json'), 'package.json');
  disk.findings.push(...findings);
  const version = valueAt(document.value, ['version']);
  return typeof version === 'string' ? version : '0.0.0';
}

function loadSettings(disk: RegistryDisk, document: Document): Checked<Settings> | undefined {
  // A file of only comments sets nothing.
  const settings = document.value === null ? undefined : shaped<Settings>(disk, document, 'config');
  if (!settings) return undefined;
  const rules = rulesOf(settings.value);
  for (const [id, severity] of Object.entries(settings.value.rules ?? {})) {
    const rule = rules.find((known) => known.id === id);
    const place = settings.at('rules', id);
    if (!rule) {
      const ids = rules.map((known) => known.id);
      disk.findings.push(
        finding(layoutRules.unknownRule, keyOf(place), `there is no rule "${id}"`, { hint: didYouMean(id, ids) }),
      );
    } else if (rule.mandatory && severity !== 'error') {
      disk.findings.push(
        finding(layoutRules.unknownRule, place, `"${id}" cannot be lowered`, {
          hint: 'a catalog with such a mistake would be wrong or unsafe',
        }),
      );
    }
  }
  return settings;
}

/** Reports a file that is in one of the outside formats, with the command that brings it in. */
function needsImport(disk: RegistryDisk, document: Document, except?: Format): boolean {
  const formats = recognise(document.value);
  const [format] = formats;
  if (!format || (except && formats.includes(except))) return false;
  const message = `${document.file} is in the ${format.name} format, which is not read here`;
  const hint = `move it out of registry/, then run: mcp-roster import <file> --from ${format.name}`;
  disk.findings.push(finding(layoutRules.misplacedFile, { document, path: [] }, message, { hint }));
  return true;
}

function reportNoEntry(disk: RegistryDisk, { folder }: ServerFolder): void {
  const hint = 'add server.yaml to it, or remove it';
  disk.findings.push(
    finding(layoutRules.missingFile, wholeFile(folder), `the folder ${folder} has no entry`, { hint }),
  );
}

function loadLock(disk: RegistryDisk, { lock }: ServerFolder): ServerRecord['lock'] {
  return lock ? shaped<Partial<ToolsLock>>(disk, disk.read(lock), 'tools-lock') : undefined;
}

function loadEntry(
  disk: RegistryDisk,
  path: string,
  lock: Document | undefined,
  recall: RecallEntry | undefined,
): Checked<Entry> | undefined {
  let recalled: unknown;
  const document = disk.read(path, {
    limit: ENTRY_BYTES,
    recall(read) {
      recalled = recall?.(read, lock);
      return recalled;
    },
  });
  if (recalled !== undefined) return wholeOf(document);
  return needsImport(disk, document) ? undefined : shaped<Entry>(disk, document, 'server');
}

function loadServer(disk: RegistryDisk, server: ServerFolder, recall?: RecallEntry): ServerRecord | undefined {
  const { id, folder, entry } = server;
  const lock = loadLock(disk, server);
  const checked = entry === undefined ? undefined : loadEntry(disk, entry, lock?.at().document, recall);
  return (
    checked && {
      value: checked.value,
      at: checked.at,
      lost: checked.lost,
      id,
      idPlace: checked.at(),
      definedIn: folder,
      lock,
    }
  );
}

function loadManagerFile(disk: RegistryDisk, document: Document): ServerRecord[] | undefined {
  if (document.value === undefined || needsImport(disk, document, manager)) return undefined;
  const keys = isObject(document.value) ? Object.keys(document.value) : [];
  if (!keys.some((key) => key === 'global' || didYouMean(key, ['servers']))) {
    const message = `${document.file} has no "servers", so it is not a manager file`;
    disk.findings.push(finding(layoutRules.misplacedFile, { document, path: [] }, message, { hint: ENTRY_HINT }));
    return undefined;
  }
  const { servers, findings } = readManager(document);
  for (const found of findings) disk.findings.push(found);
  return servers;
}
