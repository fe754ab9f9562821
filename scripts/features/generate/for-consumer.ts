import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { RosterError } from '../../core/errors.ts';
import { isGenerated, renderConsumerFiles } from '../../generate/generated-files.ts';
import { type CatalogOptions, openCatalog } from '../../workspace/catalog-source.ts';
import type { Outdated } from './generate.ts';
import { kindOf, updateFolder } from './update-folder.ts';

/** Puts a catalog and its types in a folder of someone's project, which may hold files of their own. */
export async function generateForConsumer(
  folder: string,
  options: CatalogOptions & { check?: boolean },
): Promise<Outdated[]> {
  if (existsSync(folder) && !statSync(folder).isDirectory()) throw new RosterError(`${folder} is not a folder`);
  const files = renderConsumerFiles((await openCatalog(options)).catalog);
  for (const name of files.keys()) {
    const path = join(folder, name);
    const kind = kindOf(path);
    if (kind && !(kind.isFile() && isGenerated(readFileSync(path, 'utf8'))))
      throw new RosterError(`${path} was not written by generate`, 'move it, or give --out a folder of its own');
  }
  return updateFolder(folder, files, options.check).map(({ name, state }) => ({ file: join(folder, name), state }));
}
