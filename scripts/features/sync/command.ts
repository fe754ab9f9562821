import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Client } from '../../clients/client.ts';
import { configureAll, tooManyTools } from '../../clients/configure-all.ts';
import { valuesForConfig } from '../../clients/given-values.ts';
import { CLIENTS } from '../../clients/index.ts';
import { RosterError, UsageError } from '../../core/errors.ts';
import { own } from '../../core/json.ts';
import { printable } from '../../core/printable.ts';
import { listOf } from '../../core/words.ts';
import { isStartable, selectServers, withDependencies } from '../../model/selection.ts';
import type { CatalogServer } from '../../model/types.generated.ts';
import { THIS_TOOL } from '../../model/vocabulary.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { type OpenCatalog, openCatalog, publishedAddress } from '../../workspace/catalog-source.ts';
import { Judge } from '../audit/index.ts';
import { configOptions, configPath, createEnvFile } from '../config/index.ts';
import { currentFolder, type Remembered, remember, withRemembered } from './options.ts';
import { syncFile } from './sync-file.ts';

export interface SyncOptions extends Remembered {
  check?: boolean;
  dryRun?: boolean;
  adopt?: boolean;
  forget?: boolean;
}

interface Job {
  opened: OpenCatalog;
  judge: Judge;
  servers: CatalogServer[];
  fading: ReadonlySet<string>;
  values: Record<string, string[]>;
  use?: string[];
}

export async function syncCommand(flags: SyncOptions, terminal: Terminal): Promise<void> {
  const options = withRemembered(flags, flags.forget);
  const isTrial = Boolean(flags.check || flags.dryRun);
  const opened = await openCatalog({ ...options, keepsCopy: !isTrial });
  const servers = selectServers(opened.catalog, [], options.profile).filter(isStartable);
  const all = withDependencies(opened.catalog, servers);
  const inputs = stillInUse(options, flags, all);
  const values = valuesForConfig(inputs, all, terminal.warn);
  const clients = clientsOf(options.client);
  const [option, location] = opened.locator;
  if (!isTrial) remember({ ...options, catalog: undefined, root: undefined, [option.slice(2)]: location });

  const current = servers.filter(({ status }) => status !== 'deprecated');
  const needed = new Set(withDependencies(opened.catalog, current));
  const fading = new Set(all.filter((server) => !needed.has(server)).map(({ id }) => id));
  const job = { opened, judge: new Judge(opened), servers, fading, values, use: inputs.use };
  let isInStep = true;
  for (const client of clients) {
    try {
      if (await syncClient(client, job, flags, terminal)) isInStep = false;
    } catch (error) {
      // One client's broken file does not hold the others back.
      if (!(error instanceof RosterError) || error instanceof UsageError) throw error;
      terminal.warn(printable(`${client.name} is not in step: ${error.message}${error.hint ? `; ${error.hint}` : ''}`));
      terminal.exitCode = 1;
    }
  }
  if (flags.check && !isInStep) {
    terminal.notice('Run "mcp-roster sync" to make these changes.');
    terminal.exitCode = 1;
  } else if (flags.dryRun) terminal.notice('This was a dry run: nothing was written.');
}

/** Gives whether its file changes. With `--check` it is silent otherwise, as a login script wants. */
async function syncClient(client: Client, job: Job, flags: SyncOptions, terminal: Terminal): Promise<boolean> {
  const { opened, judge, servers, fading, values, use } = job;
  const { catalog } = opened;
  const isTrial = Boolean(flags.check || flags.dryRun);
  const options = configOptions(opened, { use, portable: publishedAddress(opened) !== undefined });
  const { configured, refused } = configureAll(client, servers, { ...options, values });
  const path = configPath(client);
  const wanted = { client, catalog, judge, configured, fading, refused: new Set(refused.map(({ id }) => id)) };
  const { changes, notices, plan } = await syncFile(
    path,
    { ...wanted, folder: currentFolder(), adopt: flags.adopt ?? false },
    isTrial,
  );
  if (flags.check && changes.length === 0) return false;

  terminal.print(
    printable(
      changes.length > 0 ? `${path}\n${changes.map((line) => `  ${line}\n`).join('')}` : `${path} is up to date.\n`,
      '\n',
    ),
  );
  if (flags.check) return true;
  const written = plan.written.map(({ server }) => server);
  const added = plan.written.filter(({ from }) => from === undefined).map(({ server }) => server);
  const warnings = [
    ...refused.map(({ error }) => `left out: ${error.message}`),
    ...written.flatMap((server) => server.warnings),
  ];
  if (options.isPortable && written.some(({ usesLauncher }) => usesLauncher) && !isOnPath(THIS_TOOL)) {
    warnings.push(`${client.name} will start "${THIS_TOOL}" by that name, and it is not on your PATH`);
  }
  for (const warning of [...warnings, tooManyTools(client, written, catalog)]) if (warning) terminal.warn(warning);
  for (const notice of [...notices, ...added.flatMap((server) => server.notices)]) terminal.notice(notice);
  if (!isTrial) for (const server of written) createEnvFile(server, terminal);
  return changes.length > 0;
}

function isOnPath(program: string): boolean {
  // On Windows npm writes a file with no ending as well as the batch file.
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)));
}

function clientsOf(ids: readonly string[] | undefined): readonly Client[] {
  const clients = CLIENTS.filter((client) => (ids ? ids.includes(client.id) : existsSync(configPath(client))));
  if (clients.length > 0) return clients;
  throw new UsageError(
    "no client's file was found",
    `name one with --client: ${listOf(
      CLIENTS.map(({ id }) => id),
      'or',
    )}`,
  );
}

/** A remembered input that the list no longer has is passed over. One that was just typed has to be right. */
function stillInUse(
  options: Remembered,
  flags: Remembered,
  servers: readonly CatalogServer[],
): Pick<Remembered, 'set' | 'use'> {
  const exists = (text: string): boolean => servers.some(({ inputs }) => own(inputs, text.replace(/=.*/s, '')));
  return { set: flags.set ?? options.set?.filter(exists), use: flags.use ?? options.use?.filter(exists) };
}
