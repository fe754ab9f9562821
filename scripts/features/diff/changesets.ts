import { createHash } from 'node:crypto';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { tryGit } from '../../core/git.ts';
import { valueAt } from '../../core/json.ts';
import { readText } from '../../core/text.ts';
import { writeFile } from '../../core/write.ts';
import { toDiagnostics } from '../../documents/diagnostic.ts';
import { parseDocument, readDocument } from '../../documents/document.ts';
import { ValidationError } from '../../documents/validation-error.ts';
import type { Diff } from './change.ts';

const FOLDER = '.changeset';
const WRITTEN_NAME = /\/catalog-[0-9a-f]{10}\.md$/;
const WRITTEN_TEXT = /\n---\n\nChanges to the catalog:\n\n(- .*\n)+$/;
const FRONT_MATTER = /^\s*---[\s\S]*?\n(?=\s*---)/;

function nameIn(root: string): unknown {
  return valueAt(readDocument(join(root, 'package.json'), 'package.json').document.value, ['name']);
}

function packageName(root: string): string {
  const name = nameIn(root);
  if (typeof name === 'string') return name;
  throw new UsageError('a changeset needs a package.json with a name at the registry root', 'run: mcp-roster init');
}

/** The name comes from the branch and the `base`, so a second run replaces the first and two pull requests do not collide. */
function branchChangeset(root: string, base: string): string {
  const branch = tryGit(root, ['branch', '--show-current']).stdout;
  return `${FOLDER}/catalog-${createHash('sha256').update(`${branch} ${base}`).digest('hex').slice(0, 10)}.md`;
}

function changesetText(root: string, bump: Diff['bump'], text: string): string {
  return `---\n${JSON.stringify(packageName(root))}: ${bump}\n---\n\n${text}`;
}

/** A changeset for the caller to write. A registry with no package.json has no releases, and so gets none. */
export function draftChangeset(
  root: string,
  name: string,
  bump: Diff['bump'],
  text: string,
): { file: string; text: string } | undefined {
  if (typeof nameIn(root) !== 'string') return undefined;
  return { file: `${FOLDER}/${name}.md`, text: changesetText(root, bump, text) };
}

/** Writes this branch's changeset and returns its path from the root. */
export function writeChangeset(root: string, base: string, bump: Diff['bump'], text: string): string {
  const file = branchChangeset(root, base);
  writeFile(join(root, file), changesetText(root, bump, text));
  return file;
}

/**
 * Leaves the branch with one written changeset, which is true to its changes, and says what that took. An earlier one
 * has another name once the branch is renamed or rebased. One that a person has reworded is theirs, and stays.
 */
export function renewChangeset(root: string, baseCommit: string, bump: Diff['bump'], text: string): string[] {
  const read = (file: string): string => readText(join(root, file), undefined, file).replaceAll('\r\n', '\n');
  const isNew = (file: string): boolean => !tryGit(root, ['cat-file', '-e', `${baseCommit}:./${file}`]).ok;
  const earlier = changesetsIn(root).filter((file) => isNew(file));
  const written = earlier.filter((file) => WRITTEN_NAME.test(file) && WRITTEN_TEXT.test(read(file)));
  const others = earlier.filter((file) => !written.includes(file));
  const wanted = bump === 'none' ? undefined : changesetText(root, bump, text);
  const isRewording = (file: string): boolean =>
    WRITTEN_NAME.test(file) && bumpIn(file, read(file), packageName(root)) === bump;
  // `update` writes changesets of its own, which may have said it all.
  const said = new Set(others.flatMap((file) => read(file).split('\n')));
  const isCovered = others.some(isRewording) || text.split('\n').every((line) => said.has(line));
  const current = written.find((file) => read(file) === wanted);

  const done: string[] = [];
  let kept = current;
  if (wanted !== undefined && !current && !isCovered) {
    // A reworded one may have the usual name.
    const base = others.includes(branchChangeset(root, baseCommit)) ? `${baseCommit} ${bump}` : baseCommit;
    kept = writeChangeset(root, base, bump, text);
    done.push(`Wrote ${kept}`);
  }
  for (const file of written.filter((other) => other !== kept)) {
    rmSync(join(root, file));
    done.push(`Removed ${file}, which no longer describes the changes`);
  }
  return done;
}

function changesetsIn(root: string): string[] {
  if (!existsSync(join(root, FOLDER))) return [];
  const names = readdirSync(join(root, FOLDER)).filter((name) => /^(?!\.|readme\.md$).*\.md$/i.test(name));
  return names.map((name) => `${FOLDER}/${name}`);
}

/** Whether a changeset asks for a major release. One that the base commit already had speaks of an earlier change. */
export function hasMajorChangeset(root: string, baseCommit?: string): boolean {
  return changesetsIn(root).some((file) => {
    if (bumpIn(file, readText(join(root, file), undefined, file), packageName(root)) !== 'major') return false;
    const earlier = baseCommit && tryGit(root, ['cat-file', 'blob', `${baseCommit}:./${file}`]).stdout;
    return !earlier || bumpIn(file, earlier, packageName(root)) !== 'major';
  });
}

function bumpIn(file: string, text: string, name: string): unknown {
  const frontMatter = FRONT_MATTER.exec(text)?.[0];
  if (frontMatter === undefined) return undefined;
  const { document, findings } = parseDocument(file, frontMatter, { syntax: 'yaml' });
  if (findings.length > 0) throw new ValidationError(file, toDiagnostics(findings));
  return valueAt(document.value, [name]);
}
