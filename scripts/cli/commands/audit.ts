import { type AuditOptions, auditCommand } from '../../features/audit/command.ts';
import { catalogOption, type Define, examples, formatOption, profileOption, rootOption } from '../command.ts';

export const define: Define = (command, terminal) => {
  command
    .argument('[files...]', "clients' files (default: those of this user and this project)")
    .addOption(profileOption("approve only a profile's servers"))
    .addOption(formatOption('pretty', 'json', 'github'))
    .addOption(rootOption())
    .addOption(catalogOption())
    .addHelpText(
      'after',
      examples(
        'audit --catalog https://mcp.example.com/catalog.json',
        'audit .mcp.json --catalog https://mcp.example.com/catalog.json --format github',
      ),
    )
    .action((files: string[], options: AuditOptions) => auditCommand(files, options, terminal));
};
