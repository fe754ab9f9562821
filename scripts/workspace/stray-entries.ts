import { type Dirent, readdirSync, realpathSync } from 'node:fs';
import { join, posix } from 'node:path';
import { hasAnyKey } from '../core/json.ts';
import { ENTRY_BYTES } from '../core/limits.ts';
import { readDocument } from '../documents/document.ts';
import { type Document, type Finding, finding, wholeFile } from '../documents/finding.ts';
import { layoutRules } from '../rules/layout.ts';
import { ENTRY_NAMES, SERVERS_FOLDER, TAXONOMY_FILE } from './layout.ts';

/** As deep as registries/servers/<id>/. */
const MAX_DEPTH = 3;
/** Folders whose entries are examples, copies or someone else's. */
const SKIPPED = /^(\..*|node_modules|generated|dist|schemas|docs?|examples?|templates?|fixtures?|tests?)$/;

/** Reports the entries that were saved near registry/ but not in it, where nothing would read them. */
export function findStrayEntries(root: string, read: readonly Document[]): Finding[] {
  const outside = candidatesIn(root, '.', 0).filter((file) => file !== TAXONOMY_FILE && isEntry(root, file));
  if (outside.length === 0) return [];
  // A link in registry/ may lead to one.
  const realPathOf = (file: string): string => realpathSync(join(root, file));
  const linked = new Set(read.filter(({ text }) => text !== '').map(({ file }) => realPathOf(file)));
  return outside
    .filter((file) => !linked.has(realPathOf(file)))
    .map((file) => {
      const { name, base, dir } = posix.parse(file);
      const id = ENTRY_NAMES.includes(base) ? posix.basename(dir) || '<id>' : name;
      const hint = `move it to ${SERVERS_FOLDER}/${id}/server${posix.extname(file)}`;
      return finding(layoutRules.strayEntry, wholeFile(file), `${file} is outside registry/, so it is not read`, {
        hint,
      });
    });
}

function candidatesIn(root: string, folder: string, depth: number): string[] {
  const children = childrenOf(join(root, folder));
  const isAnotherRoot = depth > 0 && children.some(({ name }) => name === 'registry');
  if (isAnotherRoot) return [];
  return children.flatMap((child) => {
    const { name } = child;
    const path = posix.join(folder, name);
    if (child.isDirectory()) {
      const isSearched = depth < MAX_DEPTH && path !== 'registry' && !SKIPPED.test(name);
      return isSearched ? candidatesIn(root, path, depth + 1) : [];
    }
    // In these two folders, an entry may be named after its server.
    const isNamedFreely =
      (folder === '.' || folder === 'servers') && /^(?!package|tsconfig|\.).*\.(json|ya?ml)$/.test(name);
    return child.isFile() && (isNamedFreely || ENTRY_NAMES.includes(name)) ? [path] : [];
  });
}

function childrenOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // The folder is no part of the registry, so it need not be readable.
    return [];
  }
}

/** A server's code may have a server.json of the official registry, which has neither of these keys. */
function isEntry(root: string, file: string): boolean {
  const { value } = readDocument(join(root, file), file, { limit: ENTRY_BYTES }).document;
  return hasAnyKey(value, 'safety_level', 'sources') && hasAnyKey(value, 'domain', 'status');
}
