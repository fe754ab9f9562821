import { createHash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { tryGit } from '../../core/git.ts';
import { valueAt } from '../../core/json.ts';
import { readText } from '../../core/text.ts';
import { writeFile } from '../../core/write.ts';
import { toDiagnostics } from '../../documents/diagnostic.ts';
import { parseDocument, readDocument } from '../../documents/document.ts';
import { ValidationError } from '../../documents/validation-error.ts';

const FOLDER = '.changeset';
const FRONT_MATTER = /^\s*---[\s\S]*?\n(?=\s*---)/;

function packageName(root: string): string {
  const path = join(root, 'package.json');
  const name = existsSync(path) ? valueAt(readDocument(path, 'package.json').document.value, ['name']) : undefined;
  if (typeof name === 'string') return name;
  throw new UsageError('a changeset needs a package.json with a name at the registry root', 'run: mcp-roster init');
}

/**
 * Writes a changeset and returns its path from the root. The name comes from the branch and the `base`, so a second
 * run replaces the first and two pull requests do not collide.
 */
export function writeChangeset(root: string, base: string, bump: string, text: string): string {
  const branch = tryGit(root, ['branch', '--show-current']).stdout;
  const file = `${FOLDER}/catalog-${createHash('sha256').update(`${branch} ${base}`).digest('hex').slice(0, 10)}.md`;
  writeFile(join(root, file), `---\n${JSON.stringify(packageName(root))}: ${bump}\n---\n\n${text}`);
  return file;
}

/** Whether a changeset asks for a major release. One that the base commit already had speaks of an earlier change. */
export function hasMajorChangeset(root: string, baseCommit?: string): boolean {
  if (!existsSync(join(root, FOLDER))) return false;
  const files = readdirSync(join(root, FOLDER)).filter((name) => /^(?!\.|readme\.md$).*\.md$/i.test(name));
  return files.some((name) => {
    const file = `${FOLDER}/${name}`;
    if (!asksForMajor(file, readText(join(root, file), undefined, file), packageName(root))) return false;
    const earlier = baseCommit && tryGit(root, ['cat-file', 'blob', `${baseCommit}:./${file}`]).stdout;
    return !earlier || !asksForMajor(file, earlier, packageName(root));
  });
}

function asksForMajor(file: string, text: string, name: string): boolean {
  const frontMatter = FRONT_MATTER.exec(text)?.[0];
  if (frontMatter === undefined) return false;
  const { document, findings } = parseDocument(file, frontMatter, { syntax: 'yaml' });
  if (findings.length > 0) throw new ValidationError(file, toDiagnostics(findings));
  return valueAt(document.value, [name]) === 'major';
}
