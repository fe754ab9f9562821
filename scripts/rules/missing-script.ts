import { posix } from 'node:path';
import type { Path } from '../core/json.ts';
import { isCommandLine, isRelativePath, scriptOf } from '../model/launch/local-paths.ts';
import { startsWithBareProgram } from '../model/launch/source-problems.ts';
import type { Rule } from './rule.ts';

const INSTALLED = /(^|\/)(node_modules|\.?venv)\//;
const BUILT = /(^|\/)(dist|build|out|target)(\/|$)/;
const UNFINISHED = new Set<unknown>(['stub', 'in_development', 'archived']);

export const missingScript: Rule = {
  id: 'missing-script',
  severity: 'error',
  validateOnly: true,
  summary:
    "A command's `cwd`, executable or script is a relative path that is not in the repository. A warning for what a build may write, and for `stub`, `in_development` and `archived`.",
  launch({ value, values, server, lost }, report, { files }) {
    if (value.type !== 'command' || !files || lost('cwd')) return;
    const { command, cwd } = value;

    /** Whether it is there. */
    const check = (path: Path, file: string, mustBeFolder = false): boolean => {
      if (file.includes('${') || INSTALLED.test(file)) return false;
      const state = files.inspect(file.replaceAll('\\', '/'));
      if (state.kind === 'folder' || (state.kind === 'file' && !mustBeFolder)) return true;
      const severity = UNFINISHED.has(server.value.status) || BUILT.test(file) ? 'warning' : 'error';
      const complain = (problem: string, hint: string): void =>
        report(path, `"${file}" ${problem}`, { hint, severity });
      if (state.kind === 'file') complain('is a file, not a folder', 'name the folder that it is in');
      else if (state.kind === 'outside')
        complain('leaves the repository', 'keep the code under servers/, or use a git source');
      else if (state.kind === 'wrong-case')
        complain(`differs in letter case from "${state.actual}"`, 'write it as the file has it');
      else
        complain(
          'is not in the repository',
          'commit it or correct the path, which starts from "cwd" or else the registry root',
        );
      return false;
    };

    if (cwd !== undefined && !(isRelativePath(cwd) && check(['cwd'], cwd, true))) return;
    const isPath = command.includes('/') && !startsWithBareProgram(command) && !isCommandLine(command);
    if (isPath && isRelativePath(command)) check(['command'], posix.join(cwd ?? '.', command));
    // With no cwd, a script is relative-script's finding.
    const script = cwd === undefined ? undefined : scriptOf(value, values);
    if (script && isRelativePath(script.text)) check(script.path, posix.join(cwd ?? '.', script.text));
  },
};
