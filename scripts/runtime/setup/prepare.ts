import { delimiter, dirname } from 'node:path';
import { RosterError } from '../../core/errors.ts';
import { mapValues } from '../../core/json.ts';
import { isLoopback } from '../../core/network.ts';
import { parsesAsUrl } from '../../core/parses-as-url.ts';
import { listOf } from '../../core/words.ts';
import type { HttpTransport, ProcessPlan } from '../../model/launch/plan.ts';
import { withThisInstallation } from '../../model/launch/this-installation.ts';
import { renderTemplate, type Template } from '../../model/template.ts';
import type { Command, Environment } from '../process/start.ts';
import type { SetupContext } from './context.ts';
import { isolateNpx, neutralFolder } from './neutral-folder.ts';
import type { StartConfig } from './start-config.ts';

export interface PrepareOptions extends SetupContext {
  /** The server's id, which picks among several in a clone's metadata.json or README. */
  id: string;
  /** From `openCatalog`, for a source that starts this tool. */
  locator?: readonly string[];
  /** Where a server starts when its source does not say. The default is the current folder. */
  cwd?: string;
}

export interface Prepared extends Command {
  serves?: { transport: HttpTransport; url: string };
}

/** Does a plan's setup, and gives what to pass to `startProcess`. The plan must have been made with all its values. */
export async function prepare(plan: ProcessPlan, options: PrepareOptions): Promise<Prepared> {
  const context = { ...options, env: withNodeOnPath(options.env) };
  const { serves, ...stated } = await setUp(plan, context).finally(() => options.signal.throwIfAborted());
  const start = withThisInstallation(stated, options.locator);
  const launch = { ...start, env: { ...context.env, ...start.env } };
  if (launch.cwd !== undefined) return { ...launch, serves };
  if (launch.command === 'npx') return { ...isolateNpx(launch, options.cwd ?? process.cwd()), serves };
  // dnx takes its package sources from the NuGet.config files around it.
  return { ...launch, cwd: launch.command === 'dnx' ? neutralFolder() : options.cwd, serves };
}

/** `env` in the result is only what the source and its files set. */
async function setUp(plan: ProcessPlan, context: PrepareOptions): Promise<Prepared & StartConfig> {
  const text = (template: Template): string =>
    renderTemplate(template, () => {
      throw new RosterError(`${context.id} needs a value for ${listOf(plan.inputs)}`);
    });
  const env = mapValues(plan.env, text);
  const runtimeArgs = plan.runtimeArgs.map(text);
  const args = plan.args.map(text);
  const serves = plan.serves && { transport: plan.serves.transport, url: text(plan.serves.url) };
  if (serves && !(isLoopback(serves.url) && parsesAsUrl(serves.url))) {
    throw new RosterError(`with these values, the endpoint of ${context.id} is not a loopback URL`);
  }
  let start: StartConfig = { command: text(plan.command ?? []), args: [], env: {} };
  let cwd = plan.cwd && text(plan.cwd);

  for (const step of plan.setup) {
    // Most servers need no setup, and their client should not wait for its code to load.
    const setup = await import('./steps.ts');
    switch (step.type) {
      case 'build-image':
        await setup.buildImage(step, context);
        break;
      case 'create-network':
        await setup.ensureNetwork(step.name, context);
        break;
      case 'npm-install':
        await setup.installOwnPackage(step, context);
        break;
      case 'cargo-install':
        start.command = await setup.installCrate({ ...step, args: step.args.map(text) }, start.command, context);
        break;
      case 'unpack-bundle':
        cwd = await setup.fetchBundle(step, context);
        start = setup.bundleCommand(cwd, env);
        break;
      case 'clone':
        cwd = setup.cloneFolder(step);
        await setup.syncClone(cwd, step, context);
        if (!plan.command)
          start = setup.findStartInstructions(cwd, { name: context.id, origin: step.repository, env }, context.report);
        break;
    }
  }
  return {
    command: start.command,
    args: [...runtimeArgs, ...start.args, ...args],
    env: { ...start.env, ...env },
    cwd,
    serves,
  };
}

/** A desktop client's PATH often lacks the Node that is running this, and with it npx. */
function withNodeOnPath(env: Environment): Environment {
  const key = (process.platform === 'win32' && Object.keys(env).find((name) => /^path$/i.test(name))) || 'PATH';
  const folders = env[key]?.split(delimiter);
  const nodeFolder = dirname(process.execPath);
  return !folders || folders.includes(nodeFolder) ? env : { ...env, [key]: [...folders, nodeFolder].join(delimiter) };
}
