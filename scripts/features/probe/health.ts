import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@modelcontextprotocol/client';
import { displayUrl } from '../../core/download.ts';
import { messageOf, RosterError } from '../../core/errors.ts';
import { networkReason, sendRequest } from '../../core/http.ts';
import { asList } from '../../core/json.ts';
import type { HealthCheck, HealthTest, HttpCheck, RpcCheck, TcpCheck } from '../../model/types.generated.ts';
import { mediaType, smallBody } from '../../runtime/remote/http.ts';
import { checkAfresh, checkRequest, methodOf, type Outcome } from './rpc-check.ts';
import { mismatchOf } from './subset.ts';
import { type Limits, ProbeFailure, type Target, within } from './target.ts';

const RETRY_PAUSE_MS = 500;

/** An entry's health test, in the two parts that go before and after the probe's own handshake. */
export class Health {
  readonly notes: string[] = [];
  readonly #checks: HealthCheck[];
  readonly #target: Target;
  readonly #limits: Limits;

  constructor(test: HealthTest | undefined, target: Target, limits: Limits) {
    const checks = test?.type === 'composite' ? test.checks : asList(test);
    this.#checks = checks.map((check) => ({ retries: test?.retries, ...check }));
    this.#target = target;
    this.#limits = limits;
  }

  /** The `initialize` checks. They go first, so that two copies of a server never run at once. */
  async checkGreetings(): Promise<void> {
    for (const check of this.#checks.filter(isGreeting)) {
      await this.#require(check, () => checkAfresh(check, this.#target, this.#limits));
    }
  }

  async checkRunning(client: Client): Promise<void> {
    for (const check of this.#checks.filter((other): boolean => !isGreeting(other))) {
      await this.#require(check, () => {
        if (check.type !== 'http' && check.type !== 'tcp')
          return checkRequest(check, client, this.#target, this.#limits);
        return within(this.#limits, (signal) =>
          check.type === 'http' ? checkHttp(check, signal) : checkTcp(check, signal),
        ).catch((error) => ({ fault: networkReason(error) }));
      });
    }
  }

  async #require(check: HealthCheck, attempt: () => Promise<Outcome>): Promise<void> {
    const { signal } = this.#limits;
    const tries = 1 + (check.retries ?? 0);
    for (let tried = 1; ; tried++) {
      const outcome = await attempt().catch((error): Outcome => {
        if (tried === tries || error instanceof ProbeFailure) throw error;
        return { fault: messageOf(error) };
      });
      if (outcome === 'not-applicable') {
        this.notes.push(`the ${nameOf(check)} check does not apply: the server's protocol revision has no such method`);
      }
      if (typeof outcome === 'string') return;
      if (tried === tries) {
        const times = tries > 1 ? ` ${tries} times` : '';
        // Not yet a verdict: the target may know more, such as that the server has exited.
        throw new RosterError(`the ${nameOf(check)} check failed${times}: ${outcome.fault}`);
      }
      await sleep(RETRY_PAUSE_MS, undefined, { signal });
    }
  }
}

function isGreeting(check: HealthCheck): check is RpcCheck {
  return check.type !== 'http' && check.type !== 'tcp' && methodOf(check) === 'initialize';
}

function nameOf(check: HealthCheck): string {
  if (check.type === 'http') return `http ${displayUrl(check.url)}`;
  return check.type === 'tcp' ? `tcp ${check.host ?? 'localhost'}:${check.port}` : methodOf(check);
}

async function checkHttp(check: HttpCheck, signal: AbortSignal): Promise<Outcome> {
  const response = await sendRequest(check.url, { signal });
  const answer = `HTTP ${response.status} (${mediaType(response.headers.get('content-type')) ?? 'no content type'})`;
  const hasStatus = check.expected_status === undefined ? response.ok : response.status === check.expected_status;
  if (!hasStatus || !check.expected_response) {
    await response.body?.cancel();
    return hasStatus ? 'passed' : { fault: `it answered ${answer}; expected ${check.expected_status ?? '2xx'}` };
  }
  const text = new TextDecoder().decode(await smallBody(response));
  try {
    const fault = mismatchOf(check.expected_response, JSON.parse(text));
    return fault === undefined ? 'passed' : { fault };
  } catch {
    return { fault: `it answered ${answer}, which is not JSON` };
  }
}

async function checkTcp({ host = 'localhost', port }: TcpCheck, signal: AbortSignal): Promise<Outcome> {
  const socket = connect({ host, port });
  try {
    await once(socket, 'connect', { signal });
    return 'passed';
  } finally {
    socket.destroy();
  }
}
