import { finding, wholeFile } from '../documents/finding.ts';
import { layoutRules } from '../rules/layout.ts';
import type { Child, RegistryDisk } from './disk.ts';

export const TAXONOMY_FILE = 'domains_taxonomy.json';
export const SETTINGS_FILE = 'registry/config.yaml';
export const TOOLS_FILE = 'registry/tools_registry.json';
export const SERVERS_FOLDER = 'registry/servers';
export const ENTRY_NAMES = ['server.yaml', 'server.yml', 'server.json'];
export const LOCK_NAME = 'tools.lock.json';

const DATA_FILE = /\.(json[c5]?|ya?ml)$/i;
export const ENTRY_HINT = `a server goes in ${SERVERS_FOLDER}/<id>/server.yaml`;

export interface ServerFolder {
  id: string;
  folder: string;
  entry?: string;
  lock?: string;
  /** Nothing in it could be an entry. It may still hold the lock of a server in a manager file. */
  lacksEntry?: boolean;
}

/** A server's lock is here whether it has an entry or is in a manager file. */
export function lockFileOf(id: string): string {
  return `${SERVERS_FOLDER}/${id}/${LOCK_NAME}`;
}

/** The files of a registry by role, relative to its root. */
export interface Layout {
  taxonomy?: string;
  settings?: string;
  tools?: string;
  managerFiles: string[];
  servers: ServerFolder[];
}

function misplaced(disk: RegistryDisk, path: string, message: string, hint: string): void {
  disk.findings.push(finding(layoutRules.misplacedFile, wholeFile(path), message, { hint }));
}

/** Reports every JSON or YAML file at or below a child. */
function reportStrays(disk: RegistryDisk, child: Child, hint: string): void {
  if (!child.isFolder) {
    if (DATA_FILE.test(child.name)) misplaced(disk, child.path, `${child.path} is not read where it is`, hint);
  } else if (!child.isLink) {
    // Links can go round in circles, and what one leads to is reported where it really is.
    for (const inner of disk.list(child.path)) reportStrays(disk, inner, hint);
  }
}

/** Sorts what is under registry/ into roles, and reports whatever would otherwise be skipped. */
export function scanLayout(disk: RegistryDisk): Layout {
  const layout: Layout = { managerFiles: [], servers: [] };
  const atRoot = disk.inspect(TAXONOMY_FILE).kind;
  if (atRoot === 'file') layout.taxonomy = TAXONOMY_FILE;
  if (atRoot === 'outside') disk.refuseLink(TAXONOMY_FILE);
  if (disk.inspect('registry').kind === 'outside') {
    disk.refuseLink('registry');
    return layout;
  }

  for (const child of disk.list('registry')) {
    const { name, path, isFolder } = child;
    if (path === SERVERS_FOLDER && isFolder) layout.servers = scanServers(disk);
    else if (isFolder) reportStrays(disk, child, `${ENTRY_HINT}, and tool schemas under schemas/`);
    else if (path === SETTINGS_FILE) layout.settings = path;
    else if (path === TOOLS_FILE) layout.tools = path;
    else if (name === TAXONOMY_FILE && !layout.taxonomy) layout.taxonomy = path;
    else if (name === TAXONOMY_FILE)
      misplaced(disk, path, `there are two taxonomies: ${TAXONOMY_FILE} and ${path}`, 'keep one of them');
    else if (/^config\.(ya?ml|json)$/i.test(name)) reportStrays(disk, child, `settings go in ${SETTINGS_FILE}`);
    else if (/\.ya?ml$/.test(name)) layout.managerFiles.push(path);
    else
      reportStrays(
        disk,
        child,
        `${ENTRY_HINT}, and a list of tools in ${TOOLS_FILE}; for other formats run: mcp-roster import ${path}`,
      );
  }
  if (!layout.taxonomy && atRoot !== 'outside') {
    const hint = 'create it, such as { "version": "1", "domains": [{ "id": "code", "name": "Code" }] }';
    disk.findings.push(
      finding(layoutRules.missingFile, wholeFile(TAXONOMY_FILE), `the registry has no ${TAXONOMY_FILE}`, { hint }),
    );
  }
  return layout;
}

function scanServers(disk: RegistryDisk): ServerFolder[] {
  const servers: ServerFolder[] = [];
  for (const child of disk.list(SERVERS_FOLDER)) {
    if (!child.isFolder) {
      reportStrays(disk, child, `move it to ${SERVERS_FOLDER}/${child.name.replace(DATA_FILE, '')}/server.yaml`);
      continue;
    }
    const server: ServerFolder = { id: child.name, folder: child.path };
    const findingsBefore = disk.findings.length;
    for (const file of disk.list(child.path)) {
      if (file.name === LOCK_NAME) server.lock = file.path;
      else if (!ENTRY_NAMES.includes(file.name))
        reportStrays(
          disk,
          file,
          `a server's folder holds server.yaml and ${LOCK_NAME}; tool schemas go under schemas/`,
        );
      else if (!server.entry) server.entry = file.path;
      else
        misplaced(
          disk,
          file.path,
          `${server.id} has two entries: ${server.entry} and ${file.path}`,
          'keep one of them',
        );
    }
    // A misnamed entry has been reported as such.
    server.lacksEntry = !server.entry && disk.findings.length === findingsBefore;
    servers.push(server);
  }
  return servers;
}
