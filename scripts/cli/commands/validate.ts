import { type ValidateOptions, validateCommand } from '../../features/validate/command.ts';
import { REPORT_FORMATS } from '../../features/validate/report.ts';
import { type Define, examples, formatOption, rootOption } from '../command.ts';
import { fromOption } from '../from-option.ts';

export const define: Define = (command, terminal) => {
  command
    .argument('[paths...]', 'files or folders in any known format, which need no registry')
    .addOption(rootOption())
    .addOption(fromOption())
    .option('--fix', 'apply the fixes that cannot change what was meant')
    .option('--cache', 'reuse what an earlier run learnt of unchanged entries')
    .option('--strict', 'fail on warnings too')
    .addOption(formatOption(...REPORT_FORMATS))
    .addHelpText(
      'after',
      examples(
        'validate',
        'validate --fix',
        'validate server.json .vscode/mcp.json',
        'validate --from metadata metadata.json',
      ),
    )
    .action((paths: string[], options: ValidateOptions) => validateCommand(paths, options, terminal));
};
