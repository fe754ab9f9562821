import { CommanderError } from 'commander';
import { codeOf, messageOf, RosterError, UsageError } from '../core/errors.ts';
import { paintFor } from '../core/paint.ts';
import { ValidationError } from '../documents/validation-error.ts';
import type { Terminal } from '../terminal/terminal.ts';

/** Prints why a command stopped, and gives its exit code. Only a fault of our own shows a stack trace. */
export async function reportFailure(error: unknown, terminal: Terminal): Promise<number> {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof ValidationError) {
    const { prettyDiagnostics } = await import('../documents/reporters/pretty.ts');
    terminal.stderr.write(prettyDiagnostics(error.diagnostics, paintFor(terminal.stderr)));
  }
  const isSystemError = codeOf(error) !== undefined && 'syscall' in (error as object);
  if (error instanceof RosterError || isSystemError) terminal.notice(`error: ${messageOf(error)}`);
  else
    terminal.notice(
      `error: mcp-roster has a bug; please report it with this trace\n${(error as Error)?.stack ?? error}`,
    );
  if (error instanceof RosterError && error.hint) terminal.notice(`  help: ${error.hint}`);
  return error instanceof UsageError ? 2 : 1;
}
