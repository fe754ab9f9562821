import { type GenerateOptions, generateCommand } from '../../features/generate/command.ts';
import { type Define, examples, rootOption } from '../command.ts';

export const define: Define = (command, terminal) => {
  command
    .addOption(rootOption())
    .option('--check', 'write nothing, and fail on a stale, missing or stray file')
    .addHelpText('after', examples('generate', 'generate --check'))
    .action((options: GenerateOptions) => generateCommand(options, terminal));
};
