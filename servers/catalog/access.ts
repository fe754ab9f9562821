import { existsSync } from 'node:fs';
import { delimiter } from 'node:path';
import { RosterError } from '../../scripts/core/errors.ts';
import { isObject, mapValues, own } from '../../scripts/core/json.ts';
import { listOf } from '../../scripts/core/words.ts';
import { planLaunch, type RemotePlan } from '../../scripts/model/launch/plan.ts';
import { readEnvFile } from '../../scripts/runtime/env-file.ts';
import { type GatheredInputs, gatherInputs } from '../../scripts/runtime/inputs.ts';
import type { EndpointOptions } from '../../scripts/runtime/remote/endpoint.ts';
import { MASK } from '../../scripts/secrets/masking.ts';
import type { Offered } from './directory.ts';

/** A shorter value turns up in ordinary text, and masking it there would damage results. */
const SHORTEST_MASKED = 6;

/** One server's declared inputs, read from the environment and the env file whenever they are needed. */
export class Access {
  readonly #server: Offered;
  readonly #envFile: string | undefined;
  readonly #secrets = new Set<string>();

  constructor(server: Offered, envFile: string | undefined) {
    this.#server = server;
    this.#envFile = envFile;
  }

  /** How to reach the server. Values stay references, which the transport fills in for each request. */
  route(): { plan: RemotePlan; options: EndpointOptions } {
    const server = this.#server;
    const { values } = this.#gather();
    // Planning with the values checks them against their choices.
    planLaunch(server, server.remote, { values });
    const plan = planLaunch(server, server.remote, { use: Object.keys(values) }) as RemotePlan;
    const lookup = (name: string): string | undefined =>
      own(server.inputs, name) && own(this.#gather().values, name)?.join(delimiter);
    return { plan, options: { lookup, auth: server.auth ?? undefined } };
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
    const secrets = [...this.#secrets].sort((a, b) => b.length - a.length);
    // Not maskSecrets: a token that a tool was asked to fetch has to pass.
    const mask = (text: string): string => secrets.reduce((masked, secret) => masked.replaceAll(secret, MASK), text);
    const copy = (value: unknown): unknown => {
      if (typeof value === 'string') return mask(value);
      if (Array.isArray(value)) return value.map(copy);
      return isObject(value) ? mapValues(value, copy) : value;
    };
    return copy(sent) as T;
  }

  #gather(): GatheredInputs {
    const file = this.#envFile && existsSync(this.#envFile) ? readEnvFile(this.#envFile) : undefined;
    const gathered = gatherInputs(this.#server, this.#server.remote, { env: process.env, file });
    for (const secret of gathered.secrets.map((value) => value.trim())) {
      if (secret.length < SHORTEST_MASKED) continue;
      this.#secrets.add(secret).add(JSON.stringify(secret).slice(1, -1)).add(encodeURIComponent(secret.toWellFormed()));
    }
    return gathered;
  }
}
