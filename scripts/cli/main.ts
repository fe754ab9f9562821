import { Command } from 'commander';
import { codeOf } from '../core/errors.ts';
import { packageVersion } from '../core/package.ts';
import { type Define, examples } from './command.ts';
import { COMMANDS } from './commands.ts';
import { reportFailure } from './failure.ts';

function watchOutput(stream: NodeJS.WriteStream): void {
  stream.on('error', (error) => {
    // A reader such as `head` has seen enough. The command still ends by itself, with its own exit code.
    if (codeOf(error) === 'EPIPE') return;
    process.exitCode = 1;
    if (stream === process.stdout) process.stderr.write(`error: cannot write the output: ${error.message}\n`);
  });
}

/** Runs the command line. Only the command that was asked for is loaded. */
export async function runProgram(load: (name: string) => Promise<{ define: Define }>): Promise<void> {
  watchOutput(process.stdout);
  watchOutput(process.stderr);
  const words = process.argv.slice(2);
  // --root is each command's own option, but reads naturally before the command too.
  const leading = words[0] === '--root' ? 2 : words[0]?.startsWith('--root=') ? 1 : 0;
  if (words.length > leading) words.splice(1, 0, ...words.splice(0, leading));
  const wanted = words[0] === 'help' ? words[1] : words[0];

  const program = new Command('mcp-roster')
    .description('A reviewed list of MCP servers, kept in git.')
    .version(packageVersion)
    .enablePositionalOptions()
    .exitOverride()
    .addHelpText('after', examples('validate', 'search browser', 'config github --client vscode', 'help import'));

  try {
    for (const [name, summary] of Object.entries(COMMANDS)) {
      const command = program.command(name).description(summary);
      if (name === wanted) (await load(name)).define(command);
    }
    await program.parseAsync(words, { from: 'user' });
  } catch (error) {
    process.exitCode = await reportFailure(error);
  }
}
