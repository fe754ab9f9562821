import { parseImage } from '../model/launch/image.ts';
import { isPackageName } from '../model/launch/source-problems.ts';
import type { Rule } from './rule.ts';

const MOVING_NAME = /^(latest|main|master|stable|edge|nightly|dev|develop|next|head|trunk)$/i;
const EXACT_SEMVER = /^v?\d+\.\d+\.\d+([-+][\w.+-]+)?$/;
const EXACT_VERSION = /^(==)?v?\d[\w.+!-]*$/;

const isMoving = (name: string | undefined): boolean => name === undefined || MOVING_NAME.test(name);

export const unpinned: Rule = {
  id: 'unpinned',
  severity: 'warning',
  summary: 'A package, image or repository has no fixed version, so what runs can change after review.',
  source({ value, at, lost }, report) {
    const complain = (field: string[], what: string, hint: string, fieldToSet?: string): void => {
      if (!['version', 'ref', 'build'].some((key) => lost(key)))
        report(at(...field), `${what} is not pinned`, { hint, fieldToSet });
    };
    if ('package' in value) {
      const exact = value.type === 'npm' ? EXACT_SEMVER : EXACT_VERSION;
      if (exact.test(value.version ?? '') || !isPackageName(value.type, value.package)) return;
      complain(
        [value.version === undefined ? 'package' : 'version'],
        value.package,
        'set "version" to an exact version',
        'version',
      );
    } else if (value.type === 'git') {
      if (isMoving(value.ref)) complain(['repository'], value.repository, 'set "ref" to a tag or commit');
    } else if (value.type === 'image' && value.build) {
      if (isMoving(value.build.ref))
        complain(
          ['build', 'repository'],
          value.build.repository,
          'build from a tag or commit, with "ref" in a server entry',
        );
    } else if (value.type === 'image') {
      const image = parseImage(value.image);
      if (image && !image.digest && isMoving(image.tag))
        complain(['image'], value.image, 'add a version tag or a digest');
    }
  },
};
