import { CommanderError } from 'commander';
import { codeOf, messageOf, RosterError, UsageError } from '../core/errors.ts';
import { paintFor } from '../core/paint.ts';
import { notice } from '../terminal/terminal.ts';
import { ValidationError } from '../workspace/validate.ts';

/** Prints why a command stopped, and gives its exit code. Only a fault of our own shows a stack trace. */
export async function reportFailure(error: unknown): Promise<number> {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof ValidationError) {
    const { prettyDiagnostics } = await import('../documents/reporters/pretty.ts');
    process.stderr.write(prettyDiagnostics(error.diagnostics, paintFor(process.stderr)));
  }
  const isSystemError = codeOf(error) !== undefined && 'syscall' in (error as object);
  if (error instanceof RosterError || isSystemError) notice(`error: ${messageOf(error)}`);
  else notice(`error: mcp-roster has a bug; please report it with this trace\n${(error as Error)?.stack ?? error}`);
  if (error instanceof RosterError && error.hint) notice(`  help: ${error.hint}`);
  return error instanceof UsageError ? 2 : 1;
}
