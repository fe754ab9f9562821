import { idProblem } from '../../../model/server-id.ts';
import type { SiteFiles } from '../site-files.ts';
import { type ApiRegistry, isDeleted, serverList } from './registry.ts';

/** The file that holds the list of all servers. */
export const LIST_FILE = 'v0.1/servers/index.json';

/** The read routes as files, with a warning for each that a name or a version keeps from being one. */
export function apiFiles(registry: ApiRegistry): { files: SiteFiles; warnings: string[] } {
  const files: SiteFiles = new Map();
  const warnings: string[] = [];
  const add = (path: string, body: object): void => void files.set(path, () => `${JSON.stringify(body)}\n`);

  add(LIST_FILE, serverList(registry.entries.filter((entry) => !isDeleted(entry))));
  for (const [name, entry] of registry.byName) {
    if (isDeleted(entry)) continue;
    // Hosts decode the %2F in a name, so its two parts are two folders.
    if (!name.split('/').every(isFileName)) {
      warnings.push(`${name} cannot be a folder's name, so the static API has it only in the list of all servers`);
      continue;
    }
    const folder = `v0.1/servers/${name}/versions`;
    const { version } = entry.server;
    add(`${folder}/index.json`, serverList([entry]));
    add(`${folder}/latest`, entry);
    if (isFileName(version)) add(`${folder}/${version}`, entry);
    else
      warnings.push(`version "${version}" of ${name} cannot be a file's name, so the static API has it only as latest`);
  }
  return { files, warnings };
}

/** Whether every system can store a file of this name, and a host would serve it as itself. */
function isFileName(name: string): boolean {
  const asId = name.toLowerCase().replace(/^[_-]|[+~@=,]/g, 'x');
  return idProblem(asId) === undefined && /^[!-~]+$/.test(name) && !/^index\.(json|html?)$/.test(asId);
}
