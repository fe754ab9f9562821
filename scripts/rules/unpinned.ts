import { type Fetch, fetchesOf } from '../model/launch/fetches.ts';
import type { Rule } from './rule.ts';

function hintFor({ kind, path, isInArguments }: Fetch): string {
  if (kind === 'image') return 'add a version tag or a digest';
  if (isInArguments) return kind === 'package' ? 'name an exact version, as in package@1.2.3' : 'name a tag or commit';
  if (kind === 'package') return 'set "version" to an exact version';
  return path[0] === 'build' ? 'build from a tag or commit, with "ref"' : 'set "ref" to a tag or commit';
}

export const unpinned: Rule = {
  id: 'unpinned',
  severity: 'warning',
  summary:
    'A package, image or repository has no fixed version, so what runs can change after review. One that is named to npx, uvx or docker counts too.',
  launch({ value, invocation, stage, lost }, report) {
    for (const fetch of fetchesOf(value, invocation)) {
      const { kind, name, isPinned, path, isInArguments } = fetch;
      if (isPinned) continue;
      // A default may yet supply the version.
      const isUnknown = isInArguments
        ? stage === 'unfilled' || lost('args') || lost('runtime_args')
        : lost('version') || lost('ref') || lost('build');
      if (isUnknown) continue;
      const fieldToSet = kind === 'package' && !isInArguments ? 'version' : undefined;
      report(path, `${name} is not pinned`, { hint: hintFor(fetch), fieldToSet, validateOnly: isInArguments });
    }
  },
};
