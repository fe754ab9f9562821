import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { own } from '../../core/json.ts';
import { statePath } from '../../core/user-folders.ts';
import { listOf } from '../../core/words.ts';
import { type InputOptions, parseSettings } from '../../model/launch/given-inputs.ts';
import type { CatalogServer } from '../../model/types.generated.ts';
import { readEnvFile } from '../../runtime/env-file.ts';
import type { Environment } from '../../runtime/process/start.ts';
import { Startup } from '../../runtime/startup.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import type { CatalogOptions, OpenCatalog } from '../../workspace/catalog-source.ts';

/** The flags that say how to start a server. */
export interface StartFlags extends CatalogOptions, InputOptions {
  envFile?: string;
  allowMissing?: boolean;
}

export function startupFromFlags(
  server: CatalogServer,
  { root, locator }: OpenCatalog,
  flags: StartFlags,
  terminal: Terminal,
): Startup {
  const set = parseSettings(flags.set);
  const file = envFileOf(server, flags.envFile);
  const startup = new Startup(server, { ...flags, root, locator, set, file, env: process.env, warn: terminal.warn });
  const required = server.dependencies?.required ?? [];
  if (required.length > 0) terminal.notice(`${server.id} also needs ${listOf(required)}; run starts one server only.`);
  for (const name of Object.keys(set).filter((given) => own(server.inputs, given)?.secret)) {
    terminal.warn(`${name} is a secret, and other users can see a command line; use the environment or --env-file`);
  }
  return startup;
}

function envFileOf(server: CatalogServer, path: string | undefined): Environment {
  if (path === undefined) return {};
  // `config` names this file for clients that cannot pass a variable on, before the user has written it.
  const isAwaited = resolve(path) === statePath('env', `${server.id}.env`) && !existsSync(path);
  return isAwaited ? {} : readEnvFile(path);
}
