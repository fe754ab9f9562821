import { type GenerateOptions, generateCommand } from '../../features/generate/command.ts';
import { catalogOption, type Define, examples, rootOption } from '../command.ts';

export const define: Define = (command, terminal) => {
  command
    .addOption(rootOption())
    .addOption(catalogOption())
    .option('--out <dir>', 'write the catalog and its types to this folder, for a program to import')
    .option('--check', 'write nothing, and fail on a stale, missing or stray file')
    .addHelpText('after', examples('generate', 'generate --check', 'generate --catalog catalog.json --out src/roster'))
    .action((options: GenerateOptions) => generateCommand(options, terminal));
};
