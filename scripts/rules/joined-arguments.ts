import { isShell } from '../model/launch/invocation.ts';
import { isArgument } from '../model/launch/source-values.ts';
import type { Rule } from './rule.ts';

const FLAG_AND_MORE = /^(--?[a-z][\w.-]*)\s+\S/i;
const WORD_AND_FLAG = /^[\w@./-]+(\s+[\w@./-]+)*\s+--?[a-z]/i;
/** Its value is itself a command line, or options for another program. */
const TAKES_A_LINE = /^(\/c|-l?c|-e|--?[\w-]*(args?|arguments|opts?|options|flags|command|cmd|exec|stdio))$/i;

export const joinedArguments: Rule = {
  id: 'joined-arguments',
  severity: 'warning',
  validateOnly: true,
  summary: 'One argument holds a flag and its value, or more. No shell splits it, so the program gets it as one word.',
  launch({ value, values, invocation }, report) {
    for (const [index, word] of values.entries()) {
      const { text, path } = word;
      if (!text.includes(' ') || !isArgument(word)) continue;
      const before = values[index - 1];
      const isFirst = !before || !isArgument(before);
      if (!isFirst && TAKES_A_LINE.test(before.text)) continue;
      const [, flag] = FLAG_AND_MORE.exec(text) ?? [];
      // Elsewhere, such a word may be a command that the server is to run.
      const isForLauncher =
        word === invocation?.target || (isFirst && 'command' in value && !isShell(value.command ?? ''));
      if (flag !== undefined) {
        // The value is not repeated, since it may be a credential.
        report(path, `${flag} and what follows it are one argument`, {
          hint: `write them apart, as in [${flag}, VALUE]`,
        });
      } else if (isForLauncher && WORD_AND_FLAG.test(text)) {
        report(path, 'several arguments are written as one', { hint: 'make each word an item of the list' });
      }
    }
  },
};
