import { RosterError } from '../../core/errors.ts';
import { own } from '../../core/json.ts';
import { printable } from '../../core/printable.ts';
import { requireServer } from '../../model/selection.ts';
import { endBy, Interruption, interruptibly } from '../../runtime/process/interruption.ts';
import type { Exit } from '../../runtime/process/start.ts';
import { routeTo } from '../../runtime/remote/route.ts';
import type { Startup } from '../../runtime/startup.ts';
import { droppingWhenFull } from '../../runtime/stdio/outlet.ts';
import { MASK, type Mask, maskSecrets, withTheirLines } from '../../secrets/masking.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { openCatalog } from '../../workspace/catalog-source.ts';
import { browserSignIn } from './browser.ts';
import { type StartFlags, startupFromFlags } from './flags.ts';
import { type LocalOptions, runOnHttp, runOnStdio } from './local.ts';

export interface RunOptions extends StartFlags {
  dryRun?: boolean;
  metadata?: string;
}

/** Where a server's messages and its log go. */
type Wiring = Omit<LocalOptions, 'startupTimeout' | 'hasSecrets'>;

export async function runCommand(id: string, options: RunOptions, terminal: Terminal): Promise<void> {
  if (options.metadata !== undefined) return runResolved(id, options.metadata, terminal);
  const opened = await openCatalog({ ...options, onFallback: terminal.notice });
  const startup = startupFromFlags(requireServer(opened.catalog, id), opened, options, terminal);
  if (options.dryRun) await printSteps(startup, opened.locator, terminal);
  startup.requireInputs();
  if (!options.dryRun) await runToItsEnd((wiring) => start(startup, wiring), startup.mask, terminal);
}

async function runResolved(name: string, file: string, terminal: Terminal): Promise<void> {
  const { resolvedLaunch } = await import('./metadata.ts');
  const { launch, secrets } = resolvedLaunch(file, name);
  const hidden = withTheirLines(secrets);
  const run = (wiring: Wiring): Promise<Exit> => runOnStdio(launch, { ...wiring, hasSecrets: secrets.length > 0 });
  await runToItsEnd(run, (text) => maskSecrets(text, hidden), terminal);
}

async function printSteps(startup: Startup, locator: readonly string[], terminal: Terminal): Promise<void> {
  const { describeSteps } = await import('./steps.ts');
  const { values, missing } = startup.inputs;
  // Secrets stay references, so that they can be shown as a mask.
  const plain = Object.entries(values).filter(([name]) => !own(startup.server.inputs, name)?.secret);
  const shown = startup.plan({ values: Object.fromEntries(plain), use: Object.keys(values) });
  const spell = (name: string): string => (missing.includes(name) ? `\${${name}}` : MASK);
  for (const line of describeSteps(shown, spell, locator)) terminal.print(`${printable(maskSecrets(line))}\n`);
}

async function start(startup: Startup, wiring: Wiring): Promise<Exit> {
  const { server, source, inputs } = startup;
  const gate = startup.gate.reason ? startup.gate : undefined;
  const options = { ...wiring, startupTimeout: server.startup_timeout, hasSecrets: inputs.secrets.length > 0, gate };
  if (source.type === 'remote') {
    const { bridge } = await import('./bridge.ts');
    const route = routeTo(server, source, () => inputs.values);
    await bridge(route.plan, { ...route.options, signIn: browserSignIn(wiring.report) }, options);
    return { code: 0, signal: null };
  }
  const launch = await startup.prepare(source, wiring);
  if (launch.serves) return runOnHttp(launch, launch.serves, options);
  if (!gate) return runOnStdio(launch, options);
  // It needs the SDK, which any other server on stdio starts faster without.
  const { runGuarded } = await import('./guarded.ts');
  return runGuarded(launch, gate, options);
}

async function runToItsEnd(run: (wiring: Wiring) => Promise<Exit>, mask: Mask, terminal: Terminal): Promise<void> {
  const report = droppingWhenFull(terminal.stderr, (line) => terminal.notice(mask(line)));
  const log = droppingWhenFull(terminal.stderr, (line) => terminal.stderr.write(`${mask(line)}\n`));
  const outcome = await interruptibly((signal) => run({ stdio: terminal, signal, report, log })).catch((error) => {
    if (error instanceof RosterError) error.message = mask(error.message);
    throw error;
  });
  if (outcome.signal) endBy(outcome.signal, terminal);
  else if (!(outcome instanceof Interruption)) terminal.exitCode = outcome.code ?? 1;
}
