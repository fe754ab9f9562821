import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { RosterError } from '../../core/errors.ts';
import { own } from '../../core/json.ts';
import { printable } from '../../core/printable.ts';
import { statePath } from '../../core/user-folders.ts';
import { listOf } from '../../core/words.ts';
import { checkInputNames, type InputOptions, parseSettings } from '../../model/launch/given-inputs.ts';
import { planLaunch } from '../../model/launch/plan.ts';
import { isThisTool } from '../../model/launch/this-tool.ts';
import { chooseSource } from '../../model/platform.ts';
import { checkStatus, requireServer } from '../../model/selection.ts';
import type { CatalogServer, Source } from '../../model/types.generated.ts';
import { readEnvFile } from '../../runtime/env-file.ts';
import { gatherInputs, inputsNeeded, isUnset, missingInputsError, withoutInputs } from '../../runtime/inputs.ts';
import { endBy, Interruption, interruptibly } from '../../runtime/process/interruption.ts';
import type { Environment, Exit } from '../../runtime/process/start.ts';
import { routeTo } from '../../runtime/remote/route.ts';
import { prepare } from '../../runtime/setup/prepare.ts';
import { droppingWhenFull } from '../../runtime/stdio/outlet.ts';
import { MASK, maskSecrets, withTheirLines } from '../../secrets/masking.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { type CatalogOptions, openCatalog } from '../../workspace/catalog-source.ts';
import { runOnHttp, runOnStdio } from './local.ts';
import { describeSteps } from './steps.ts';

export interface RunOptions extends CatalogOptions, InputOptions {
  envFile?: string;
  dryRun?: boolean;
  allowMissing?: boolean;
}

export async function runCommand(id: string, options: RunOptions, terminal: Terminal): Promise<void> {
  const { catalog, root, locator } = await openCatalog(options);
  let server = requireServer(catalog, id);
  const deprecation = checkStatus(server);
  if (deprecation) terminal.warn(deprecation);
  const source = chooseSource(server, { platform: options.platform, type: options.source });
  const required = server.dependencies?.required ?? [];
  if (required.length > 0) terminal.notice(`${server.id} also needs ${listOf(required)}; run starts one server only.`);

  const file = envFileOf(server, options.envFile);
  const set = settingsFor(server, source, options.set, terminal);
  const { values, missing: lacking, secrets } = gatherInputs(server, source, { set, env: process.env, file });
  const missing = options.allowMissing ? [] : lacking;
  if (options.allowMissing && lacking.length > 0) {
    server = withoutInputs(server, source, lacking);
    terminal.warn(`${server.id} starts without ${listOf(lacking)}`);
  }
  const planOptions = { platform: options.platform, home: homedir(), root };
  const plan = planLaunch(server, source, { ...planOptions, values });
  if (plan.kind === 'process') for (const text of plan.notices) terminal.warn(text);

  if (options.dryRun) {
    // Secrets stay references, so that they can be shown as a mask.
    const plainValues = Object.fromEntries(
      Object.entries(values).filter(([name]) => !own(server.inputs, name)?.secret),
    );
    const shown = planLaunch(server, source, { ...planOptions, values: plainValues, use: Object.keys(values) });
    const spell = (name: string): string => (missing.includes(name) ? `\${${name}}` : MASK);
    for (const line of describeSteps(shown, spell, locator)) terminal.print(`${printable(maskSecrets(line))}\n`);
  }
  if (missing.length > 0) throw missingInputsError(server, missing, options.envFile);
  if (options.dryRun) return;

  const hidden = withTheirLines(secrets);
  const mask = (text: string): string => maskSecrets(text, hidden);
  const report = droppingWhenFull(terminal.stderr, (line) => terminal.notice(mask(line)));
  const start = async (signal: AbortSignal): Promise<Exit> => {
    const bridging = { stdio: terminal, signal, report, startupTimeout: server.startup_timeout };
    if (source.type === 'remote') {
      const { runRemote } = await import('./remote.ts');
      const route = routeTo(server, source, () => values);
      await runRemote(route, bridging);
      return { code: 0, signal: null };
    }
    const env = environmentFor(server, source, file);
    const processPlan = planLaunch(server, source, { ...planOptions, values });
    const launch = await prepare(processPlan, { id: server.id, env, signal, report, locator });
    const log = droppingWhenFull(terminal.stderr, (line) => terminal.stderr.write(`${mask(line)}\n`));
    const local = { ...bridging, log, hasSecrets: secrets.length > 0 };
    return launch.serves ? runOnHttp(launch, launch.serves, local) : runOnStdio(launch, local);
  };

  const outcome = await interruptibly(start).catch((error: unknown) => {
    if (error instanceof RosterError) error.message = mask(error.message);
    throw error;
  });
  if (outcome.signal) endBy(outcome.signal, terminal);
  else if (!(outcome instanceof Interruption)) terminal.exitCode = outcome.code ?? 1;
}

function envFileOf(server: CatalogServer, path: string | undefined): Environment {
  if (path === undefined) return {};
  // `config` names this file for clients that cannot pass a variable on, before the user has written it.
  const isAwaited = resolve(path) === statePath('env', `${server.id}.env`) && !existsSync(path);
  return isAwaited ? {} : readEnvFile(path);
}

function settingsFor(
  server: CatalogServer,
  source: Source,
  settings: string[] | undefined,
  terminal: Terminal,
): Record<string, string[]> {
  const set = parseSettings(settings);
  checkInputNames(Object.keys(set), [server]);
  const needed = inputsNeeded(server, source);
  for (const name of Object.keys(set)) {
    if (!needed.includes(name)) terminal.warn(`the ${source.type} source of ${server.id} does not use ${name}`);
    else if (own(server.inputs, name)?.secret) {
      terminal.warn(`${name} is a secret, and other users can see a command line; use the environment or --env-file`);
    }
  }
  return set;
}

/** Ours, without the inputs that hold nothing: a server would take an empty one for a value. */
function environmentFor(server: CatalogServer, source: Source, file: Environment): Environment {
  const inherited = Object.entries(process.env).filter(
    ([name, value]) => !((own(server.inputs, name) ?? own(file, name)) && isUnset(name, value)),
  );
  // The gateway looks up other servers' inputs, so it gets the whole file.
  const isGateway = isThisTool(source);
  return { ...(isGateway ? file : {}), ...Object.fromEntries(inherited) };
}
