import { RosterError } from '../../core/errors.ts';
import { type Paint, paintFor } from '../../core/paint.ts';
import { countOf } from '../../core/words.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { findRoot } from '../../workspace/root.ts';
import type { Diff } from './change.ts';
import { writeChangeset } from './changesets.ts';
import { compareWithBase, lacksMajorChangeset, openBase } from './compare.ts';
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
  const comparison = compareWithBase(root, await openBase(root, options.base, terminal.notice));
  const { base, diff } = comparison;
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
  if (options.requireChangeset && lacksMajorChangeset(root, comparison)) {
    throw new RosterError(
      'a breaking change needs a major changeset',
      `write one, then commit it: npm run roster -- diff --base ${base.commit ? options.base : '<ref>'} --changeset`,
    );
  }
}
