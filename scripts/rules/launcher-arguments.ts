import { parseImage } from '../model/launch/image.ts';
import { readPackageSpec } from '../model/launch/package-spec.ts';
import { isArgument } from '../model/launch/source-values.ts';
import type { ImageSource, PackageSource } from '../model/types.generated.ts';
import type { Rule } from './rule.ts';

const PROGRAMS = { npm: 'npx', pypi: 'uvx', image: 'docker run' };

function repeatsPackage(type: 'npm' | 'pypi', source: PackageSource, words: readonly string[]): boolean {
  if (type === 'npm' && words[0] === '-y') return true;
  // A server that wraps another may well be given npx and that one's package, so only its own package counts.
  const target = words.find((word) => !/^(npx|uvx|-y|--yes|-p|--package|--from)$/.test(word)) ?? '';
  if (!target.startsWith(source.package) || readPackageSpec(type, target)?.package !== source.package) return false;
  // An executable of another name may take the package's name as a subcommand.
  return source.bin === undefined || words[0] !== source.package;
}

function repeatsDocker(source: ImageSource, words: readonly string[]): boolean {
  const [first, second = ''] = words;
  if (first === 'docker' && second === 'run') return true;
  if (first === 'run' && /^(-i|-it|--interactive|--rm)$/.test(second)) return true;
  if (first === '--rm' || (first === '-i' && second === '--rm')) return true;
  if (first === '-e' && /^[A-Z][A-Z0-9]*_[A-Z0-9_]+(=|$)/.test(second)) return true;
  if (first === '-v' && second.includes(':/')) return true;
  return words.some((word) => source.image.startsWith(word) && parseImage(word) !== undefined);
}

export const launcherArguments: Rule = {
  id: 'launcher-arguments',
  severity: 'warning',
  validateOnly: true,
  summary:
    '`args` repeat what npx, uvx or docker is given already, or `runtime_args` have a word that it would take for the package or image.',
  launch({ value, values, invocation }, report) {
    const { type } = value;
    if (type !== 'npm' && type !== 'pypi' && type !== 'image') return;
    const target = invocation?.target;
    if (target && !target.text.startsWith('${')) {
      const what = type === 'image' ? 'image' : 'package';
      report(target.path, `${PROGRAMS[type]} would start this word in place of the source's ${what}`, {
        hint: `keep only options of ${PROGRAMS[type]} in "runtime_args"; the server's own go in "args"`,
      });
    }
    if (!value.args) return;
    const args = values.filter((word) => word.path[0] === 'args' && isArgument(word));
    const words = args.map(({ text }) => text);
    const isRepeat =
      value.type === 'image'
        ? repeatsDocker(value, words)
        : repeatsPackage(type === 'npm' ? type : 'pypi', value, words);
    if (!isRepeat || !args[0]) return;
    report(args[0].path, `these are arguments of ${PROGRAMS[type]}, but "args" go to the server`, {
      hint: `remove them, since the source's fields say as much; other options of ${PROGRAMS[type]} go in "runtime_args"`,
    });
  },
};
