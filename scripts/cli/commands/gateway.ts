import { type GatewayOptions, gatewayCommand } from '../../features/gateway/command.ts';
import { catalogOption, type Define, examples, profileOption, rootOption } from '../command.ts';

export const define: Define = (command, terminal) => {
  command
    .addOption(rootOption())
    .addOption(catalogOption())
    .addOption(profileOption("offer only this profile's servers"))
    .option('--remember', 'save the enabled servers, and start with them next time')
    .option('--call-tool', 'add a tool that calls any enabled tool, for clients that ignore list changes')
    .option('--env-file <file>', 'read inputs that the environment lacks from this file')
    .addHelpText(
      'after',
      examples(
        'gateway',
        'gateway --profile finance --remember --call-tool',
        'gateway --catalog https://mcp.example.com/catalog.json',
      ),
    )
    .action((options: GatewayOptions) => gatewayCommand(options, terminal));
};
