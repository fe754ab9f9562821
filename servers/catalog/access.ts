import { existsSync } from 'node:fs';
import { RosterError } from '../../scripts/core/errors.ts';
import { listOf } from '../../scripts/core/words.ts';
import { readEnvFile } from '../../scripts/runtime/env-file.ts';
import { type GatheredInputs, gatherInputs } from '../../scripts/runtime/inputs.ts';
import type { Environment } from '../../scripts/runtime/process/start.ts';
import { type Route, routeTo } from '../../scripts/runtime/remote/route.ts';
import { maskDeep } from '../../scripts/secrets/masking.ts';
import type { Offered } from './directory.ts';

export interface InputPlaces {
  /** The default is this process's. */
  env?: Environment;
  envFile?: string;
}

/** One server's declared inputs, read from the environment and the env file whenever they are needed. */
export class Access {
  readonly #server: Offered;
  readonly #env: Environment;
  readonly #envFile: string | undefined;
  readonly #secrets = new Set<string>();

  constructor(server: Offered, { env = process.env, envFile }: InputPlaces) {
    this.#server = server;
    this.#env = env;
    this.#envFile = envFile;
  }

  /** How to reach the server. Its errors go to an agent, so they show no input's value, secret or not. */
  route(): Route {
    const { plan, options } = routeTo(this.#server, this.#server.remote, () => this.#gather().values);
    return { plan, options: { ...options, hidesEveryValue: true } };
  }

  /** Names all the missing inputs, or one whose value is not allowed. */
  check(): void {
    this.route();
    const { missing } = this.#gather();
    if (missing.length === 0) return;
    const them = missing.length === 1 ? 'it' : 'them';
    const how = this.#envFile
      ? `in ${this.#envFile}, then enable it again`
      : "in the gateway's environment and to restart the gateway";
    throw new RosterError(
      `${this.#server.id} needs a value for ${listOf(missing)}`,
      `ask the user to set ${them} ${how}. Do not ask for ${them} in the conversation`,
    );
  }

  /** A copy of what the server sent, without its secrets: some repeat a request's headers in results and errors. */
  redact<T>(sent: T): T {
    if (this.#secrets.size === 0) return sent;
    // A token that a tool was asked to fetch has to pass.
    return maskDeep(sent, this.#secrets, { tokens: false });
  }

  #gather(): GatheredInputs {
    const file = this.#envFile && existsSync(this.#envFile) ? readEnvFile(this.#envFile) : undefined;
    const gathered = gatherInputs(this.#server, this.#server.remote, { env: this.#env, file });
    for (const secret of gathered.secrets) this.#secrets.add(secret);
    return gathered;
  }
}
