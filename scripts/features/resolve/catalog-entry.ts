import { homedir } from 'node:os';
import { delimiter } from 'node:path';
import { mapValues, own } from '../../core/json.ts';
import { listOf } from '../../core/words.ts';
import { planLaunch } from '../../model/launch/plan.ts';
import { usesFolder, valuesOf } from '../../model/launch/source-values.ts';
import { withThisInstallation } from '../../model/launch/this-installation.ts';
import { checkStatus } from '../../model/selection.ts';
import type { Template } from '../../model/template.ts';
import { chooseGatedSource, ToolGate } from '../../model/tool-gate.ts';
import type { Catalog, CatalogServer } from '../../model/types.generated.ts';
import { THIS_TOOL } from '../../model/vocabulary.ts';
import { gatherInputs, inputsNeeded } from '../../runtime/inputs.ts';
import { fetchBundle } from '../../runtime/setup/bundle.ts';
import { cloneFolder, syncClone } from '../../runtime/setup/clone.ts';
import { type InstallContext, type Installed, installFolder } from './install.ts';

/** A catalog's server, and how to find that catalog again. */
export interface CatalogMatch {
  catalog: Catalog;
  server: CatalogServer;
  root?: string;
  locator: readonly string[];
}

/** The source's own command line where that is all there is to it, and otherwise `run`. Secrets are left to `run`. */
export async function installCatalogEntry(
  { catalog, server, root, locator }: CatalogMatch,
  context: InstallContext,
): Promise<Installed> {
  const deprecation = checkStatus(server);
  if (deprecation) context.warn(deprecation);
  const gate = new ToolGate(catalog, server);
  const source = chooseGatedSource(server, gate, {});
  const secrets = inputsNeeded(server, source).filter((name) => own(server.inputs, name)?.secret);
  const gathered = gatherInputs(server, source, { env: context.env });
  const values = Object.fromEntries(Object.entries(gathered.values).filter(([name]) => !secrets.includes(name)));
  const plan = planLaunch(server, source, { values, use: secrets, home: homedir(), root });
  const path = installFolder(context, 'catalog', server.id);

  if (plan.kind === 'process') {
    for (const text of plan.notices) context.warn(text);
    const needsRun =
      plan.setup.length > 0 ||
      plan.inputs.length > 0 ||
      plan.serves ||
      plan.cwd ||
      gate.reason ||
      valuesOf(source).some(usesFolder);
    if (plan.command && !needsRun) {
      const text = (template: Template): string => template.join('');
      const launch = { command: text(plan.command), args: plan.args.map(text), env: mapValues(plan.env, text), path };
      return withThisInstallation(launch, locator);
    }
    // What can be fetched without running anything is fetched now, so that its failures show now.
    for (const step of plan.setup) {
      if (step.type === 'unpack-bundle') await fetchBundle(step, context);
      if (step.type === 'clone') await syncClone(cloneFolder(step), step, context);
    }
  }
  const later = new Set([...secrets, ...gathered.missing]);
  if (later.size > 0) context.warn(`${server.id} reads ${listOf(later)} from the environment that it is started in`);
  const env = mapValues(values, (list) => list.join(delimiter));
  return withThisInstallation({ command: THIS_TOOL, args: ['run', server.id], env, path }, locator);
}
