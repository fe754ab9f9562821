import { Option } from 'commander';
import { RosterError, UsageError } from '../../core/errors.ts';
import { paintFor } from '../../core/paint.ts';
import { listOf } from '../../core/suggest.ts';
import { prettyDiagnostics } from '../../documents/reporters/pretty.ts';
import { addEntry, checkNewId, problemWithAnswers } from '../../features/add/entry.ts';
import { type Answers, SOURCE_KINDS, scaffoldEntry } from '../../features/add/scaffold.ts';
import { AUTH_TYPES, SAFETY_LEVELS, STATUSES } from '../../model/vocabulary.ts';
import { canPrompt, notice, print } from '../../terminal/terminal.ts';
import { loadRegistry } from '../../workspace/load.ts';
import { findRoot } from '../../workspace/root.ts';
import { collect, type Define, examples, rootOption } from '../command.ts';

function missingFlags(given: Partial<Answers>): string[] {
  const hasSource = SOURCE_KINDS.some((kind) => given[kind] !== undefined);
  const needsSource = ![undefined, 'stub', 'in_development', 'archived'].includes(given.status);
  const missing = {
    '--description': given.description === undefined,
    '--domain': given.domain === undefined,
    '--safety-level': given.safetyLevel === undefined,
    '--status': hasSource && given.status === undefined,
    [`one of ${SOURCE_KINDS.map((kind) => `--${kind}`).join(', ')}`]: needsSource && !hasSource,
  };
  return Object.keys(missing).filter((flag) => missing[flag]);
}

export const define: Define = (command) => {
  command
    .argument('<id>', "the server's id, which names its folder")
    .addOption(rootOption())
    .option('--name <text>', 'a name for people (default: the id)')
    .option('--description <text>', 'what it does')
    .option('--domain <id>', 'a domain from the taxonomy')
    .addOption(
      new Option('--status <status>', 'how far along it is (default without a source: stub)').choices(
        Object.keys(STATUSES),
      ),
    )
    .addOption(new Option('--safety-level <level>', 'how risky it is').choices(Object.keys(SAFETY_LEVELS)))
    .option('--npm <package@version>', 'start it from an npm package')
    .option('--pypi <package@version>', 'start it from a PyPI package')
    .option('--image <name:tag>', 'start it from a container image')
    .option('--url <url>', 'reach it at this address')
    .option('--command <executable>', 'start an installed program')
    .option('--arg <argument>', 'an argument, which may use ${NAME} (repeatable)', collect)
    .option('--env <NAME>', 'an environment variable that users supply (repeatable)', collect)
    .option('--secret <NAME>', 'the same, for a secret (repeatable)', collect)
    .option('--header <"Name: value">', 'a header for --url, which may use ${NAME} (repeatable)', collect)
    .addOption(new Option('--auth <type>', 'how users prove who they are').choices(Object.keys(AUTH_TYPES)))
    .option('--repository <url>', 'where its code lives')
    .option('--tag <word>', 'a word to find it by (repeatable)', collect)
    .addHelpText(
      'after',
      examples(
        'add wiki',
        'add wiki --description "Searches the team wiki." --domain notes --status active --safety-level medium --url https://wiki.example.com/mcp --auth oauth',
      ),
    )
    .action(async (id: string, given: Partial<Answers> & { root?: string }) => {
      const root = findRoot(given.root);
      const { registry } = loadRegistry(root);
      checkNewId(registry, id);
      const domains = registry.taxonomy?.value.domains ?? [];
      if (domains.length === 0)
        throw new RosterError('the registry has no domain to put a server in', 'add one to domains_taxonomy.json');

      const missing = missingFlags(given);
      if (missing.length > 0 && !canPrompt())
        throw new UsageError(`add needs ${listOf(missing)}`, 'on a terminal, it asks for them');
      const answers =
        missing.length > 0
          ? await (await import('../../features/add/prompts.ts')).askForAnswers(id, given, domains, (some) =>
              problemWithAnswers(registry, id, some),
            )
          : ({ name: id, status: 'stub', ...given } as Answers);

      const { file, warnings, lifted } = addEntry(root, registry, id, scaffoldEntry(id, answers));
      process.stderr.write(prettyDiagnostics(warnings, paintFor(process.stderr)));
      for (const input of lifted) notice(`A credential was not written: users supply it as the secret input ${input}.`);
      print(`Wrote ${file}\n`);
      notice('Next: edit it as needed, then npm run validate and npm run generate.');
    });
};
