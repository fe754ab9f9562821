import type { Argument } from '../types.generated.ts';

/** One option of a launcher such as npx or docker. */
export interface LauncherOption {
  /** Empty for a switch or a group that cannot be taken apart. */
  flag: string;
  value?: string;
  /** The option as an entry would have it in `runtime_args`. */
  written: Argument;
}

/** Whether the next word belongs to a flag. Undefined when that is not known. */
export type TakesValue = (flag: string, next: Argument | undefined) => boolean | undefined;

export function isWord(item: Argument | undefined): item is string {
  return typeof item === 'string';
}

/**
 * Splits a launcher's arguments into its options and the rest, which starts at the first word that is not one.
 * Undefined when an unknown flag hides where that is.
 */
export function splitOptions(
  list: readonly Argument[],
  takesValue: TakesValue,
): { options: LauncherOption[]; rest: Argument[] } | undefined {
  const options: LauncherOption[] = [];
  let index = 0;
  for (let item = list[0]; item !== undefined; item = list[++index]) {
    if (item === '--') return { options, rest: list.slice(index + 1) };
    const words = isWord(item) ? [item] : Array.isArray(item) ? item : item.args;
    const [first = '', second] = words;
    if (!first.startsWith('-')) break;
    if (!isWord(item)) {
      const isPair = Array.isArray(item) && words.length === 2;
      options.push(isPair ? { flag: first, value: second, written: item } : { flag: '', written: item });
      continue;
    }
    const [, flag, attached] = /^(--[^=]+)=(.*)$/s.exec(item) ?? [];
    if (flag !== undefined) {
      options.push({ flag, value: attached, written: item });
      continue;
    }
    const next = list[index + 1];
    const hasValue = takesValue(item, next);
    if (hasValue === undefined || (hasValue && !isWord(next))) return undefined;
    options.push(
      hasValue && isWord(next) ? { flag: item, value: next, written: [item, next] } : { flag: item, written: item },
    );
    if (hasValue) index++;
  }
  return { options, rest: list.slice(index) };
}
