import { homedir } from 'node:os';
import { own } from '../core/json.ts';
import { listOf } from '../core/words.ts';
import { currentFolders } from '../model/launch/folders.ts';
import { checkInputNames } from '../model/launch/given-inputs.ts';
import { type LaunchPlan, type LocalSource, type PlanOptions, planLaunch } from '../model/launch/plan.ts';
import { isThisTool } from '../model/launch/this-tool.ts';
import { checkStatus } from '../model/selection.ts';
import { chooseGatedSource, ToolGate } from '../model/tool-gate.ts';
import type { Catalog, CatalogServer, Platform, Source } from '../model/types.generated.ts';
import { CATALOG_TOKEN } from '../model/vocabulary.ts';
import { maskSecrets, withTheirLines } from '../secrets/masking.ts';
import {
  type GatheredInputs,
  gatherInputs,
  type InputOrigins,
  inputsNeeded,
  isUnset,
  missingInputsError,
  withoutInputs,
} from './inputs.ts';
import type { Environment } from './process/start.ts';
import type { SetupContext } from './setup/context.ts';
import { type Prepared, prepare } from './setup/prepare.ts';

export interface StartupOptions extends InputOrigins {
  env: Environment;
  /** The name of `file`, for messages. */
  envFile?: string;
  platform?: Platform;
  source?: Source['type'];
  allowMissing?: boolean;
  /** From `openCatalog`. */
  root?: string;
  locator?: readonly string[];
  warn(message: string): void;
}

/** One server as a user wants it started: which source, and with which values. `run`, `call` and `connect` share it. */
export class Startup {
  readonly server: CatalogServer;
  readonly source: Source;
  readonly inputs: GatheredInputs;
  readonly gate: ToolGate;
  readonly #options: StartupOptions;
  readonly #hidden: string[];

  constructor(catalog: Catalog, server: CatalogServer, options: StartupOptions) {
    const { warn } = options;
    const deprecation = checkStatus(server);
    if (deprecation) warn(deprecation);
    this.gate = new ToolGate(catalog, server);
    const source = chooseGatedSource(server, this.gate, { platform: options.platform, type: options.source });
    const given = Object.keys(options.set ?? {});
    checkInputNames(given, [server]);
    const needed = inputsNeeded(server, source);
    for (const name of given)
      if (!needed.includes(name)) warn(`the ${source.type} source of ${server.id} does not use ${name}`);

    const inputs = gatherInputs(server, source, options);
    const leftOut = options.allowMissing ? inputs.missing.splice(0) : [];
    this.server = leftOut.length > 0 ? withoutInputs(server, source, leftOut) : server;
    if (leftOut.length > 0) warn(`${server.id} starts without ${listOf(leftOut)}`);
    this.source = source;
    this.inputs = inputs;
    this.#options = options;
    this.#hidden = withTheirLines(inputs.secrets);
    const plan = this.plan();
    if (plan.kind === 'process') for (const text of plan.notices) warn(text);
  }

  readonly mask = (text: string): string => maskSecrets(text, this.#hidden);

  plan(changes: PlanOptions = {}): LaunchPlan {
    return planLaunch(this.server, this.source, { ...this.#planOptions, ...changes });
  }

  requireInputs(): void {
    const { missing } = this.inputs;
    if (missing.length > 0) throw missingInputsError(this.server, missing, this.#options.envFile);
  }

  /** Fetches or builds what the local source needs, and gives its command. */
  prepare(source: LocalSource, context: Omit<SetupContext, 'env'>): Promise<Prepared> {
    const { server } = this;
    const plan = planLaunch(server, source, this.#planOptions);
    return prepare(plan, { ...context, id: server.id, env: this.#environment, locator: this.#options.locator });
  }

  get #planOptions(): PlanOptions {
    const { platform, root } = this.#options;
    return { platform, root, home: homedir(), folders: currentFolders(), values: this.inputs.values };
  }

  /** The caller's, without the inputs that hold nothing: a server would take an empty one for a value. */
  get #environment(): Environment {
    const { env, file = {} } = this.#options;
    const inherited = Object.entries(env).filter(
      ([name, value]) => !((own(this.server.inputs, name) ?? own(file, name)) && isUnset(name, value)),
    );
    // The gateway looks up other servers' inputs, so it gets the whole file. No other server may read the catalog.
    if (isThisTool(this.source)) return { ...file, ...Object.fromEntries(inherited) };
    return Object.fromEntries(inherited.filter(([name]) => name !== CATALOG_TOKEN));
  }
}
