import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import { globSync } from 'glob';
import { manifestOf, type Trial } from '../checkout.ts';

/** The other names in `mcp-roster/tools` follow the shipped registry, which is free to change. */
const FIXED_TOOL_TYPES = ['DomainId', 'ServerId', 'ToolId', 'ToolMap', 'ToolInput', 'ToolOutput'];

/** Each module that can be imported, with the file that it resolves to under a condition. */
function modulesOf(checkout: string, condition: 'default' | 'types'): [module: string, file: string][] {
  return Object.entries(manifestOf(checkout).exports).flatMap(([subpath, target]): [string, string][] => {
    const module = posix.join('mcp-roster', subpath);
    const conditions = typeof target === 'string' ? { default: target } : target;
    const file = conditions[condition];
    if (file === undefined) return [];
    const path = join(checkout, file);
    if (!path.endsWith('*')) return existsSync(path) ? [[module, path]] : [];
    const folder = path.slice(0, -1);
    return globSync('*', { cwd: folder }).map((name) => [module.replace('*', name), join(folder, name)]);
  });
}

/** The executables, the modules, and the values that each module exports. */
export async function observePackage({ checkout }: Trial): Promise<string[]> {
  // Configs that users keep name the executable's file, so its path is public too.
  const lines = Object.entries(manifestOf(checkout).bin).map(([name, file]) => `bin ${name} is ${file}`);
  for (const [module] of modulesOf(checkout, 'types')) lines.push(`${module} has types`);
  for (const [module, file] of modulesOf(checkout, 'default')) {
    lines.push(module);
    if (!file.endsWith('.js')) continue;
    const names = Object.keys(await import(pathToFileURL(file).href));
    lines.push(...names.map((name) => `${module} exports ${name}`));
  }
  return lines;
}

/** "<module> <type name>" for each exported type. Only the recorder reads them this way: tests ask the compiler. */
export function observeTypes({ checkout }: Trial): string[] {
  return modulesOf(checkout, 'types').flatMap(([module, file]) => {
    const text = readFileSync(file, 'utf8');
    if (/^export (type )?\*/m.test(text)) throw new Error(`cannot list the names behind "export *" in ${file}`);
    const declared = text.match(/(?<=^export (?:type|interface) )\w+/gm) ?? [];
    const listed = [...text.matchAll(/^export (type )?\{(.*?)\}/gms)].flatMap(([, allAreTypes, list = '']) =>
      list
        .split(',')
        .filter((item) => allAreTypes || /\btype /.test(item))
        .flatMap((item) => item.match(/\w+(?=\s*$)/) ?? []),
    );
    return [...declared, ...listed]
      .filter((name) => module !== 'mcp-roster/tools' || FIXED_TOOL_TYPES.includes(name))
      .map((name) => `${module} ${name}`);
  });
}
