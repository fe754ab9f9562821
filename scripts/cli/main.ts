import { Command } from 'commander';
import { packageVersion } from '../core/package.ts';
import { type Io, Terminal } from '../terminal/terminal.ts';
import { examples } from './command.ts';
import { COMMAND_GROUPS, COMMANDS } from './commands.ts';
import { reportFailure } from './failure.ts';

/** Runs a command line and gives its exit code. Only the command that was asked for is loaded. */
export async function main(argv: readonly string[], io: Io): Promise<number> {
  const terminal = new Terminal(io);
  const words = withCommandFirst(argv);
  const wanted = words[0] === 'help' ? words[1] : words[0];
  const program = new Command('mcp-roster')
    .description('A reviewed list of MCP servers, kept in git.')
    .version(packageVersion)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ writeOut: terminal.print, writeErr: (text) => io.stderr.write(text) })
    .addHelpText('after', examples('validate', 'search browser', 'config github --client vscode', 'help import'));
  // Only help, and the hint for a mistyped name, need the other commands.
  const isOnly = words[0] !== undefined && Object.hasOwn(COMMANDS, words[0]);
  try {
    for (const [heading, commands] of Object.entries(COMMAND_GROUPS)) {
      for (const [name, { summary, load }] of Object.entries(commands)) {
        if (isOnly && name !== wanted) continue;
        const command = program.command(name).description(summary).helpGroup(heading);
        if (name === wanted) (await load()).define(command, terminal);
      }
    }
    program.commandsGroup('Everyone:').helpCommand(true);
    await program.parseAsync(words, { from: 'user' });
    return terminal.exitCode;
  } catch (error) {
    return reportFailure(error, terminal);
  }
}

/** --root is each command's own option, but reads naturally before the command too. */
function withCommandFirst(argv: readonly string[]): string[] {
  const rootWords = argv[0] === '--root' ? 2 : argv[0]?.startsWith('--root=') ? 1 : 0;
  const [command, ...rest] = argv.slice(rootWords);
  return command === undefined ? [...argv] : [command, ...argv.slice(0, rootWords), ...rest];
}
