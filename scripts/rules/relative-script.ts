import { isRelativePath, scriptOf } from '../model/launch/local-paths.ts';
import type { Rule } from './rule.ts';

export const relativeScript: Rule = {
  id: 'relative-script',
  severity: 'warning',
  validateOnly: true,
  summary: 'A command has a relative script and no `cwd`, so it starts only from one folder.',
  launch({ value, values, lost }, report) {
    if (value.type !== 'command' || value.cwd !== undefined || lost('cwd')) return;
    const script = scriptOf(value, values);
    if (!script || !isRelativePath(script.text)) return;
    report(script.path, `"${script.text}" would be looked for in whatever folder the client starts in`, {
      hint: 'add "cwd": "." for the registry root, or ${workspaceFolder} for the user\'s project',
    });
  },
};
