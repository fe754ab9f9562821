import { statSync } from 'node:fs';
import { Option } from 'commander';
import semver from 'semver';
import { isUrl } from '../../core/download.ts';
import { RosterError } from '../../core/errors.ts';
import { formatJson } from '../../core/json.ts';
import { paintFor } from '../../core/paint.ts';
import { countOf } from '../../core/suggest.ts';
import { diffCatalogs } from '../../features/diff/catalogs.ts';
import type { Diff } from '../../features/diff/change.ts';
import { hasMajorChangeset, writeChangeset } from '../../features/diff/changesets.ts';
import { changelogEntry, markdownDiff, prettyDiff } from '../../features/diff/report.ts';
import { notice, print } from '../../terminal/terminal.ts';
import { loadCatalog } from '../../workspace/catalog-source.ts';
import { catalogAtRef } from '../../workspace/git-base.ts';
import { findRoot } from '../../workspace/root.ts';
import { type Side, sideOf } from '../../workspace/snapshot.ts';
import { loadValidRegistry } from '../../workspace/validate.ts';
import { type Define, examples, formatOption, rootOption } from '../command.ts';

interface Options {
  root?: string;
  base: string;
  failOn?: 'breaking' | 'review';
  changeset?: boolean;
  requireChangeset?: boolean;
  format: 'pretty' | 'json' | 'markdown';
}

const RENDERERS: Record<Options['format'], (diff: Diff) => string> = {
  pretty: (diff) => prettyDiff(diff, paintFor(process.stdout)),
  json: formatJson,
  markdown: markdownDiff,
};

export const define: Define = (command) => {
  command
    .addOption(rootOption())
    .requiredOption('--base <ref|catalog>', 'a git branch, tag or commit, or the path or URL of a catalog.json')
    .addOption(
      new Option('--fail-on <class>', 'exit 1 on a change of this class or worse').choices(['breaking', 'review']),
    )
    .option('--changeset', 'write a changeset with the bump and the list of changes')
    .option('--require-changeset', 'exit 1 on a breaking change that has no major changeset')
    .addOption(formatOption('pretty', 'json', 'markdown'))
    .addHelpText(
      'after',
      examples(
        'diff --base main',
        'diff --base main --changeset',
        'diff --base origin/main --require-changeset --format markdown',
        'diff --base released/catalog.json --fail-on breaking',
      ),
    )
    .action(run);
};

async function run(options: Options): Promise<void> {
  const root = findRoot(options.root);
  const base = await openBase(root, options.base);
  const head = sideOf(loadValidRegistry(root));
  const diff = diffCatalogs(base, head);
  print(RENDERERS[options.format](diff));

  if (options.changeset && diff.bump === 'none') notice('No changeset is needed.');
  else if (options.changeset) {
    notice(`Wrote ${writeChangeset(root, base.commit ?? base.catalog.version, diff.bump, changelogEntry(diff))}`);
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

async function openBase(root: string, base: string): Promise<Side & { commit?: string }> {
  if (isUrl(base) || base.endsWith('.json') || statSync(base, { throwIfNoEntry: false })?.isFile()) {
    return { catalog: await loadCatalog(base) };
  }
  const found = catalogAtRef(root, base);
  for (const message of found.notices) notice(message);
  return found;
}

/** `changeset version` uses the changeset up, and leaves the new version in its place. */
function isMajorRelease(base: Side, head: Side): boolean {
  const [before, after] = [base, head].map(({ catalog }) => semver.parse(catalog.version)?.major);
  return before !== undefined && after !== undefined && after > before;
}
