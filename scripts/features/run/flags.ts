import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isUrl } from '../../core/download.ts';
import { own } from '../../core/json.ts';
import { envFileFor } from '../../core/user-folders.ts';
import { listOf } from '../../core/words.ts';
import { type InputOptions, parseSettings } from '../../model/launch/given-inputs.ts';
import type { CatalogServer } from '../../model/types.generated.ts';
import { readEnvFile } from '../../runtime/env-file.ts';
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
  { catalog, root, locator }: OpenCatalog,
  flags: StartFlags,
  terminal: Terminal,
): Startup {
  const set = parseSettings(flags.set);
  const envFile = flags.envFile ?? (isUrl(locator[1]) ? envFileFor(server.id, locator[1]) : undefined);
  const file = envFile === undefined || isAwaited(server, envFile, flags) ? {} : readEnvFile(envFile);
  const origins = { set, file, envFile, env: process.env };
  const startup = new Startup(catalog, server, { ...flags, ...origins, root, locator, warn: terminal.warn });
  const required = server.dependencies?.required ?? [];
  if (required.length > 0) terminal.notice(`${server.id} also needs ${listOf(required)}; run starts one server only.`);
  for (const name of Object.keys(set).filter((given) => own(server.inputs, given)?.secret)) {
    terminal.warn(`${name} is a secret, and other users can see a command line; use the environment or --env-file`);
  }
  return startup;
}

/** A file of our choosing, for clients that cannot pass a variable on, which the user has not written yet. */
function isAwaited(server: CatalogServer, path: string, flags: StartFlags): boolean {
  return (flags.envFile === undefined || resolve(path) === envFileFor(server.id)) && !existsSync(path);
}
