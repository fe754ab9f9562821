import type { CallOptions } from '../../features/call/command.ts';
import { type Define, examples, formatOption } from '../command.ts';
import { addStartOptions } from '../input-options.ts';

export const define: Define = (command, terminal) => {
  command.argument('<tool>', "the tool's id").option('--args <json>', 'its arguments, as a JSON object');
  addStartOptions(command)
    .addOption(formatOption('pretty', 'json'))
    .addHelpText(
      'after',
      examples(
        `call memory.search_nodes --args '{"query": "invoices"}'`,
        'call memory.read_graph --catalog builtin --format json',
      ),
    )
    .action(async (id: string, options: CallOptions) => {
      // The SDK is slow to load, and --help should not wait for it.
      const { callCommand } = await import('../../features/call/command.ts');
      await callCommand(id, options, terminal);
    });
};
