import { rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import { tryGit } from '../core/git.ts';
import { isObject, valueAt } from '../core/json.ts';
import { writeFile } from '../core/write.ts';
import { parseDocument } from '../documents/document.ts';
import { isBlockingWith, wholeFile } from '../documents/finding.ts';
import type { Checked } from '../documents/shape.ts';
import { schemaFile, schemaGraph } from '../model/json-schema/graph.ts';
import { normalPath, type Registry, type RegistryFiles, type ServerRecord } from '../model/registry.ts';
import { type ToolRecord, toolsOf } from '../model/tools.ts';
import { LOCK_NAME, SERVERS_FOLDER } from './layout.ts';
import { type Damage, type Side, sideOf } from './snapshot.ts';
import { type Inspection, inspectRegistry } from './validate.ts';

const MOST_VERSIONS_TRIED = 20;
const NO_DIGEST = '';

/** The files that have an error which stops commands. */
export function faultyFiles({ registry, findings }: Inspection): Set<string> {
  const blocking = findings.filter((found) => isBlockingWith(registry.settings?.value.rules, found));
  return new Set(blocking.map(({ place }) => place.document.file));
}

/**
 * As much as can be known of a registry that had errors at a commit, which is checked out in `copy`. Whatever an
 * error kept out of the model is there by name at least, so that its removal shows.
 */
export function salvageBase(root: string, commit: string, copy: string, broken: Inspection): Side {
  const faulty = faultyFiles(broken);
  const unreadable = broken.registry.documents.filter(({ file, value }) => faulty.has(file) && !isObject(value));
  for (const { file } of unreadable) {
    const text = lastReadableText(root, commit, file);
    if (text === undefined) continue;
    // Writing through a link would change the file that it leads to.
    rmSync(join(copy, file));
    writeFile(join(copy, file), text);
  }
  const inspection = unreadable.length > 0 ? inspectRegistry(copy) : broken;
  const { registry, findings } = inspection;
  const { settings, files } = registry;
  const profiles = withLostKeys(settings, 'profiles', { servers: [] });
  const salvaged: Registry = {
    ...registry,
    settings: settings && { ...settings, value: { ...settings.value, profiles } },
    servers: [...registry.servers.map(withLostTools), ...lostServerIds(registry, faulty).map(blankServer)],
    tools: registry.tools.filter(({ value }) => value.id !== undefined),
    files: files && withoutFaultySchemas(files, faultyFiles(inspection)),
  };
  const damage: Damage = {
    files: [...faulty].sort(),
    servers: new Set(salvaged.servers.filter(({ lost }) => lost('sources') || lost('inputs')).map(({ id }) => id)),
    tools: new Set(toolsOf(salvaged).flatMap((tool) => (mayLackASchema(tool, salvaged.files) ? [tool.id] : []))),
  };
  return { ...sideOf(salvaged, findings), damage };
}

function mayLackASchema({ declared, locked }: ToolRecord, files: RegistryFiles | undefined): boolean {
  if (declared?.lost() || locked?.lost() || locked?.value.digest === NO_DIGEST) return true;
  const paths = [declared?.value.input_schema, declared?.value.output_schema];
  return paths.some((path) => path && files?.inspect(path).kind !== 'file');
}

/** A file that does not parse is taken to hold what it held when it last did. */
function lastReadableText(root: string, commit: string, file: string): string | undefined {
  const log = ['--literal-pathspecs', 'rev-list', `--max-count=${MOST_VERSIONS_TRIED}`, commit, '--', file];
  for (const earlier of tryGit(root, log).stdout.split('\n').filter(Boolean)) {
    const { stdout: text } = tryGit(root, ['cat-file', 'blob', `${earlier}:./${file}`]);
    if (isObject(parseDocument(file, text).document.value)) return text;
  }
  return undefined;
}

/** A field as its file has it, mistakes and all. */
function asWritten(checked: Checked<unknown> | undefined, field: string): unknown {
  const place = checked?.at(field);
  return place && valueAt(place.document.value, place.path);
}

function keysOf(value: unknown): string[] {
  return isObject(value) ? Object.keys(value) : [];
}

/** A map of a checked file, with `blank` for each member that was left out for an error. */
function withLostKeys<T>(checked: Checked<unknown> | undefined, field: string, blank: T): Record<string, T> {
  const kept = valueAt(checked?.value, [field]) as Record<string, T> | undefined;
  return { ...Object.fromEntries(keysOf(asWritten(checked, field)).map((key) => [key, blank])), ...kept };
}

function withLostTools(server: ServerRecord): ServerRecord {
  const { value, lock } = server;
  const tools = server.lost('tools') ? withLostKeys(server, 'tools', { description: '' }) : value.tools;
  const locked = [...(lock?.value.tools ?? [])];
  const written = lock?.lost('tools') ? asWritten(lock, 'tools') : [];
  for (const tool of Array.isArray(written) ? written : []) {
    const name = valueAt(tool, ['name']);
    if (typeof name !== 'string' || locked.some((kept) => kept.name === name)) continue;
    locked.push({ name, inputSchema: { type: 'object' }, digest: NO_DIGEST });
  }
  return { ...server, value: { ...value, tools }, lock: lock && { ...lock, value: { ...lock.value, tools: locked } } };
}

/** The ids that the model lacks, though a manager file has them, or a folder with a broken or misnamed entry. */
function lostServerIds({ documents, servers, unreadIds }: Registry, faulty: ReadonlySet<string>): string[] {
  const managerFiles = documents.filter(({ file }) => /^registry\/[^/]+\.ya?ml$/.test(file));
  const managed = managerFiles.flatMap(({ value }) => keysOf(valueAt(value, ['servers'])));
  const faultyFolders = new Set([...faulty].filter((file) => posix.basename(file) !== LOCK_NAME).map(posix.dirname));
  const unread = [...unreadIds].filter((id) => faultyFolders.has(`${SERVERS_FOLDER}/${id}`));
  const known = new Set(servers.map(({ id }) => id));
  return [...new Set([...managed, ...unread])].filter((id) => !known.has(id));
}

function blankServer(id: string): ServerRecord {
  const place = wholeFile(SERVERS_FOLDER);
  return { id, idPlace: place, value: {}, at: () => place, lost: () => true };
}

/** A schema with an error cannot be put in a catalog, so it counts as not written yet. */
function withoutFaultySchemas(files: RegistryFiles, faulty: ReadonlySet<string>): RegistryFiles {
  const isFaulty = (path: string): boolean =>
    faulty.has(path) || schemaGraph(schemaFile(files, path), files).units.some(({ file = '' }) => faulty.has(file));
  return {
    schema: (path) => files.schema(path),
    inspect(path) {
      const state = files.inspect(path);
      return state.kind === 'file' && isFaulty(normalPath(path)) ? { kind: 'missing' } : state;
    },
  };
}
