import { existsSync, statSync } from 'node:fs';
import semver from 'semver';
import { isUrl } from '../../core/download.ts';
import { loadCatalog } from '../../workspace/catalog-source.ts';
import { ChangedFiles } from '../../workspace/changed-files.ts';
import { catalogAtRef, isRef } from '../../workspace/git-base.ts';
import { publishedSide, type Side, sideOf } from '../../workspace/snapshot.ts';
import { inspectValidRegistry } from '../../workspace/validate.ts';
import { diffCatalogs } from './catalogs.ts';
import type { Diff } from './change.ts';
import { hasMajorChangeset } from './changesets.ts';

/** It has a commit unless it is a published catalog. */
type Base = Side & { commit?: string };

interface Comparison {
  base: Base;
  head: Side;
  diff: Diff;
}

export async function openBase(root: string, base: string, notice: (message: string) => void): Promise<Base> {
  const mayBeFile = base.endsWith('.json') || statSync(base, { throwIfNoEntry: false })?.isFile();
  // A pull request can add a file of any name, but not a ref.
  if (isUrl(base) || (mayBeFile && !isRef(root, base))) {
    const side = publishedSide(await loadCatalog(base));
    notice('The base is a published catalog, so rules, code and workflows are not compared.');
    return side;
  }
  if (existsSync(base) && mayBeFile) notice(`${base} is read as a git ref; for the file, write ./${base}`);
  const found = catalogAtRef(root, base);
  for (const message of found.notices) notice(message);
  return found;
}

/** The registry at `root` against a base. */
export function compareWithBase(root: string, base: Base): Comparison {
  const { registry, findings } = inspectValidRegistry(root);
  const head = sideOf(registry, findings);
  return { base, head, diff: diffCatalogs(base, head, base.commit ? new ChangedFiles(root, base.commit) : undefined) };
}

export function lacksMajorChangeset(root: string, { base, head, diff }: Comparison): boolean {
  return diff.bump === 'major' && !isMajorRelease(base, head) && !hasMajorChangeset(root, base.commit);
}

/** `changeset version` uses the changeset up, and leaves the new version in its place. */
function isMajorRelease(base: Side, head: Side): boolean {
  const [before, after] = [base, head].map(({ catalog }) => semver.parse(catalog.version)?.major);
  return before !== undefined && after !== undefined && after > before;
}
