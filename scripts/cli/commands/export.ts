import { InvalidArgumentError, Option } from 'commander';
import { exportCommand } from '../../features/export/command.ts';
import type { ExportOptions } from '../../features/export/job.ts';
import { FORMATS, namesOf } from '../../formats/index.ts';
import { PLATFORMS } from '../../model/platform.ts';
import { catalogOption, collect, type Define, examples, profileOption, rootOption } from '../command.ts';

function namespace(text: string): string {
  if (/^[a-zA-Z0-9.-]{1,99}$/.test(text)) return text;
  throw new InvalidArgumentError('Give a reverse-DNS name such as com.example.');
}

export const define: Define = (command, terminal) => {
  const writable = namesOf(FORMATS.filter(({ writer }) => writer));
  command
    .argument('[ids...]', 'the servers (default: all)')
    .addOption(new Option('--to <format>', 'the format to write').choices(writable).makeOptionMandatory())
    .addOption(profileOption("a profile's servers"))
    .option('--out <path>', 'the file to write, or the folder for a format of several (default: stdout)')
    .option('--namespace <name>', "server-json: for servers with no official_name (default: the registry's)", namespace)
    .option('--official', 'server-json: for publishing to the official registry, which refuses "architecture"')
    .option('--also <catalog...>', "allow-lists: admit an earlier release's commands too, for a roll-out")
    .addOption(
      new Option('--platform <os-arch>', 'allow-lists and plugins: for this platform alone').choices(PLATFORMS),
    )
    .option('--set <NAME=VALUE>', 'allow-lists and plugins: as given to config', collect)
    .option('--use <NAME>', 'allow-lists and plugins: as given to config', collect)
    .addOption(rootOption())
    .addOption(catalogOption())
    .addHelpText(
      'after',
      examples(
        'export --to server-json --out official',
        'export github --to mcp-servers',
        'export --to codex-policy --also last-release.json --out requirements.toml',
        'export --to codeowners --out .github/CODEOWNERS',
      ),
    )
    .action((ids: string[], options: ExportOptions) => exportCommand(ids, options, terminal));
};
