import { isCommandLine } from '../model/launch/local-paths.ts';
import { startsWithBareProgram } from '../model/launch/source-problems.ts';
import type { Rule } from './rule.ts';

export const unsplitCommand: Rule = {
  id: 'unsplit-command',
  severity: 'error',
  validateOnly: true,
  summary: '`command` is a path followed by arguments. No shell splits it, so there is no such program.',
  launch({ value }, report) {
    const command = 'command' in value ? value.command : undefined;
    // After a bare name, any space gives it away, and the source is invalid.
    if (command === undefined || startsWithBareProgram(command) || !isCommandLine(command)) return;
    report(['command'], '"command" holds a whole command line, and no shell splits it', {
      hint: 'keep only the executable there, and move the rest to "args"',
    });
  },
};
