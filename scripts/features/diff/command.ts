import { existsSync, statSync } from 'node:fs';
import semver from 'semver';
import { isUrl } from '../../core/download.ts';
import { RosterError } from '../../core/errors.ts';
import { type Paint, paintFor } from '../../core/paint.ts';
import { countOf } from '../../core/words.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { loadCatalog } from '../../workspace/catalog-source.ts';
import { ChangedFiles } from '../../workspace/changed-files.ts';
import { catalogAtRef, isRef } from '../../workspace/git-base.ts';
import { findRoot } from '../../workspace/root.ts';
import { publishedSide, type Side, sideOf } from '../../workspace/snapshot.ts';
import { inspectValidRegistry } from '../../workspace/validate.ts';
import { diffCatalogs } from './catalogs.ts';
import type { Diff } from './change.ts';
import { hasMajorChangeset, writeChangeset } from './changesets.ts';
import { changelogEntry, jsonDiff, markdownDiff, prettyDiff } from './report.ts';

export interface DiffOptions {
  root?: string;
  base: string;
  failOn?: 'breaking' | 'review';
  changeset?: boolean;
  requireChangeset?: boolean;
  format: 'pretty' | 'json' | 'markdown';
}

const RENDERERS: Record<DiffOptions['format'], (diff: Diff, paint: Paint) => string> = {
  pretty: prettyDiff,
  json: jsonDiff,
  markdown: markdownDiff,
};

export async function diffCommand(options: DiffOptions, terminal: Terminal): Promise<void> {
  const root = findRoot(options.root);
  const base = await openBase(root, options.base, terminal);
  const { registry, findings } = inspectValidRegistry(root);
  const head = sideOf(registry, findings);
  const diff = diffCatalogs(base, head, base.commit ? new ChangedFiles(root, base.commit) : undefined);
  terminal.print(RENDERERS[options.format](diff, paintFor(terminal.stdout)));

  if (options.changeset && diff.bump === 'none') terminal.notice('No changeset is needed.');
  else if (options.changeset) {
    terminal.notice(
      `Wrote ${writeChangeset(root, base.commit ?? base.catalog.version, diff.bump, changelogEntry(diff))}`,
    );
  }
  const failing = diff.changes.filter((change) => change.class === 'breaking' || change.class === options.failOn);
  if (options.failOn && failing.length > 0) {
    throw new RosterError(`--fail-on ${options.failOn} is met by ${countOf(failing.length, 'change')}`);
  }
  if (
    options.requireChangeset &&
    diff.bump === 'major' &&
    !isMajorRelease(base, head) &&
    !hasMajorChangeset(root, base.commit)
  ) {
    throw new RosterError(
      'a breaking change needs a major changeset',
      `write one, then commit it: npm run roster -- diff --base ${base.commit ? options.base : '<ref>'} --changeset`,
    );
  }
}

async function openBase(root: string, base: string, terminal: Terminal): Promise<Side & { commit?: string }> {
  const mayBeFile = base.endsWith('.json') || statSync(base, { throwIfNoEntry: false })?.isFile();
  // A pull request can add a file of any name, but not a ref.
  if (isUrl(base) || (mayBeFile && !isRef(root, base))) {
    const side = publishedSide(await loadCatalog(base));
    terminal.notice('The base is a published catalog, so rules, code and workflows are not compared.');
    return side;
  }
  if (existsSync(base) && mayBeFile) terminal.notice(`${base} is read as a git ref; for the file, write ./${base}`);
  const found = catalogAtRef(root, base);
  for (const message of found.notices) terminal.notice(message);
  return found;
}

/** `changeset version` uses the changeset up, and leaves the new version in its place. */
function isMajorRelease(base: Side, head: Side): boolean {
  const [before, after] = [base, head].map(({ catalog }) => semver.parse(catalog.version)?.major);
  return before !== undefined && after !== undefined && after > before;
}
