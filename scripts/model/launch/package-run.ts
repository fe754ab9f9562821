import type { Argument } from '../types.generated.ts';
import { splitOptions, type TakesValue } from './launcher-options.ts';

const flags = (text: string): Set<string> => new Set(text.split(' '));

const LAUNCHERS = {
  npm: {
    implied: flags('-y --yes'),
    from: flags('-p --package'),
    index: flags('--registry'),
    also: flags(''),
    otherIndex: flags(''),
    valued: flags('--cache --loglevel --prefix --userconfig --node-options'),
    bare: flags('-q --quiet -s --silent --verbose --prefer-online --prefer-offline --offline --ignore-scripts'),
  },
  pypi: {
    implied: flags(''),
    from: flags('--from'),
    index: flags('--default-index --index-url -i'),
    also: flags('-w --with'),
    otherIndex: flags('--index --extra-index-url'),
    valued: flags(
      '-p --python --with-requirements --with-editable --prerelease --env-file --directory --cache-dir --refresh-package --exclude-newer -c --constraints',
    ),
    bare: flags(
      '-q --quiet -v --verbose -n --no-cache --refresh --isolated --offline --native-tls --no-progress -U --upgrade',
    ),
  },
};

type PackageLauncher = keyof typeof LAUNCHERS;

/** Whether an option names the package to start from, or one that is installed beside it. */
export function packageOptionRole(type: PackageLauncher, flag: string): 'from' | 'also' | undefined {
  if (LAUNCHERS[type].from.has(flag)) return 'from';
  return LAUNCHERS[type].also.has(flag) ? 'also' : undefined;
}

export function isIndexOption(type: PackageLauncher, flag: string): boolean {
  return LAUNCHERS[type].index.has(flag) || LAUNCHERS[type].otherIndex.has(flag);
}

export function packageTakesValue(type: PackageLauncher, whenUnknown: TakesValue): TakesValue {
  const { implied, valued, bare } = LAUNCHERS[type];
  return (flag, next) => {
    if (implied.has(flag) || bare.has(flag)) return false;
    if (packageOptionRole(type, flag) || isIndexOption(type, flag) || valued.has(flag)) return true;
    return whenUnknown(flag, next);
  };
}

/** The arguments of npx or uvx, less what the launch plan adds itself. */
export interface PackageRun {
  /** The package named by an option, in which case `rest` starts with an executable. */
  from?: string;
  index?: string;
  runtimeArgs: Argument[];
  rest: Argument[];
}

export function readPackageRun(
  type: PackageLauncher,
  list: readonly Argument[],
  whenUnknown: TakesValue = () => undefined,
): PackageRun | undefined {
  const { implied, from, index } = LAUNCHERS[type];
  const split = splitOptions(list, packageTakesValue(type, whenUnknown));
  if (!split) return undefined;
  const { options, rest } = split;
  const source = options.findLast(({ flag }) => from.has(flag));
  const registry = options.findLast(({ flag, value = '' }) => index.has(flag) && /^https?:\/\/[^\s$@]+$/.test(value));
  const others = options.filter((option) => option !== source && option !== registry && !implied.has(option.flag));
  return { from: source?.value, index: registry?.value, runtimeArgs: others.map(({ written }) => written), rest };
}
