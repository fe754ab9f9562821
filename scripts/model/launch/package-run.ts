import type { Argument } from '../types.generated.ts';
import { splitOptions, type TakesValue } from './launcher-options.ts';

const flags = (text: string): Set<string> => new Set(text.split(' '));

const LAUNCHERS = {
  npm: {
    implied: flags('-y --yes'),
    from: flags('-p --package'),
    index: flags('--registry'),
    valued: flags('--cache --loglevel --prefix --userconfig --node-options'),
    bare: flags('-q --quiet -s --silent --verbose --prefer-online --prefer-offline --offline --ignore-scripts'),
  },
  pypi: {
    implied: flags(''),
    from: flags('--from'),
    index: flags('--default-index --index-url -i'),
    valued: flags(
      '-p --python -w --with --with-requirements --with-editable --index --extra-index-url --prerelease --env-file --directory --cache-dir --refresh-package --exclude-newer -c --constraints',
    ),
    bare: flags(
      '-q --quiet -v --verbose -n --no-cache --refresh --isolated --offline --native-tls --no-progress -U --upgrade',
    ),
  },
};

/** The arguments of npx or uvx, less what the launch plan adds itself. */
export interface PackageRun {
  /** The package named by an option, in which case `rest` starts with an executable. */
  from?: string;
  index?: string;
  runtimeArgs: Argument[];
  rest: Argument[];
}

export function readPackageRun(
  type: keyof typeof LAUNCHERS,
  list: readonly Argument[],
  whenUnknown: TakesValue = () => undefined,
): PackageRun | undefined {
  const { implied, from, index, valued, bare } = LAUNCHERS[type];
  const split = splitOptions(list, (flag, next) => {
    if (implied.has(flag) || bare.has(flag)) return false;
    return from.has(flag) || index.has(flag) || valued.has(flag) || whenUnknown(flag, next);
  });
  if (!split) return undefined;
  const { options, rest } = split;
  const source = options.findLast(({ flag }) => from.has(flag));
  const registry = options.findLast(({ flag, value = '' }) => index.has(flag) && /^https?:\/\/[^\s$@]+$/.test(value));
  const others = options.filter((option) => option !== source && option !== registry && !implied.has(option.flag));
  return { from: source?.value, index: registry?.value, runtimeArgs: others.map(({ written }) => written), rest };
}
