import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

/** The same name before and after the file is made, and through any link. */
export function realPathOf(path: string): string {
  const whole = resolve(path);
  return existsSync(whole) || whole === dirname(whole)
    ? realpathSync(whole)
    : join(realPathOf(dirname(whole)), basename(whole));
}
