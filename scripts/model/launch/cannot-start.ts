import type { CommandSource } from '../types.generated.ts';
import { invocationOf } from './invocation.ts';
import { valuesOf } from './source-values.ts';

// A name with extras or a version, an address, a path or a reference.
const PYTHON_TARGET = /^[\w.-]+(\[[^\]]*\])?\s*([@=<>~!].*)?$|:\/\/|^[./~$]|^[A-Za-z]:[\\/]|^[\w.-]+[\\/]/s;
const VARIABLE = /^[A-Za-z_][\w.-]*\*?(=|$)|^\$\{/;

/** Why npx, uvx or docker could start nothing from this command line, if it plainly could not. */
export function whyCannotStart(line: CommandSource): string | undefined {
  const invocation = invocationOf(line, valuesOf(line));
  if (!invocation || line.args?.includes('compose')) return undefined;
  const { launcher, options, target } = invocation;
  if (launcher === 'image') {
    const isNameless = options.some(({ flag, value = '' }) => /^(-e|--env)$/.test(flag) && !VARIABLE.test(value));
    if (isNameless) return 'docker\'s "-e" is not followed by the name of a variable';
    return target ? undefined : 'docker is given no image to run';
  }
  if (launcher === 'npm') {
    return target || options.some(({ flag }) => /^(-c|--call)$/.test(flag)) ? undefined : 'npx is given no package';
  }
  return target && PYTHON_TARGET.test(target.text) ? undefined : 'uvx is given no package';
}
