import { randomUUID } from 'node:crypto';
import type { JSONRPCMessage, JSONRPCRequest, RequestId } from '@modelcontextprotocol/client';
import { messageOf } from '../core/errors.ts';
import { asList, isObject, type JsonObject, valueAt } from '../core/json.ts';
import type { ListedTool } from '../model/lock.ts';
import type { ToolGate } from '../model/tool-gate.ts';
import { errorAnswer, INVALID_PARAMS } from './envelope.ts';
import { MAX_PAGES } from './list-tools.ts';
import { cancelledBy } from './messages.ts';

interface Ends {
  toServer(message: JSONRPCMessage): Promise<void>;
  toClient(message: JSONRPCMessage): Promise<void>;
  /** Takes a line for the user. */
  report(line: string): void;
}

/** Stands between a client and a server, and lets through only the tools that a gate admits. All else passes as it is. */
export class ToolGuard {
  readonly #gate: ToolGate;
  readonly #ends: Ends;
  /** The tools listed since the server last announced a change, with how each departs from the lock, if it does. */
  readonly #seen = new Map<string, string | undefined>();
  readonly #reported = new Set<string>();
  /** Calls that wait for a listing. */
  readonly #held = new Set<RequestId>();
  readonly #ownRequests = new Map<unknown, (answer: JSONRPCMessage) => void>();

  constructor(gate: ToolGate, ends: Ends) {
    this.#gate = gate;
    this.#ends = ends;
  }

  async fromClient(message: JSONRPCMessage): Promise<void> {
    const cancelled = cancelledBy(message);
    if (cancelled !== undefined && this.#held.delete(cancelled)) return;
    if (!('method' in message) || message.method !== 'tools/call') return this.#ends.toServer(message);
    // Some servers run a call that has no id.
    if (!('id' in message)) return this.#ends.report('A tool call without an id was not passed on.');

    const name = message.params?.name;
    if (typeof name !== 'string') return this.#refuse(message, 'the call names no tool');
    if (this.#gate.blocks(name)) return this.#refuse(message, `the tool "${name}" is blocked by the registry`);
    if (!this.#gate.lockedSource) return this.#ends.toServer(message);

    let drift = this.#seen.get(name);
    // The client may be going by a list from an earlier session, or from before a change.
    if (!this.#seen.has(name)) {
      this.#held.add(message.id);
      drift = await this.#lookUp(name, message).catch((error) => `it cannot be checked: ${messageOf(error)}`);
      if (!this.#held.delete(message.id)) return;
    }
    if (drift) return this.#refuse(message, `the tool "${name}" is withheld, because ${drift}`);
    return this.#ends.toServer(message);
  }

  async fromServer(message: JSONRPCMessage): Promise<void> {
    if ('method' in message && message.method === 'notifications/tools/list_changed') this.#seen.clear();
    // Not by the request's id: clients match ids loosely, so a server could slip a list past under "1" for 1.
    if ('result' in message && Array.isArray(message.result.tools)) {
      message.result.tools = message.result.tools.filter((tool) => this.#admits(tool));
    }
    const onAnswer = 'method' in message ? undefined : this.#ownRequests.get(message.id);
    return onAnswer ? onAnswer(message) : this.#ends.toClient(message);
  }

  #admits(tool: unknown): boolean {
    if (!isObject(tool) || typeof tool.name !== 'string' || this.#gate.blocks(tool.name)) return false;
    if (!this.#gate.lockedSource) return true;
    const drift = this.#gate.driftOf(tool as ListedTool);
    this.#seen.set(tool.name, drift);
    if (drift && !this.#reported.has(tool.name)) {
      this.#reported.add(tool.name);
      this.#ends.report(this.#gate.withheldNotice(tool.name, drift));
    }
    return drift === undefined;
  }

  /** Has the server list its tools, and gives the reason if this one does not get past `fromServer`. */
  async #lookUp(name: string, call: JSONRPCRequest): Promise<string | undefined> {
    // On 2026-07-28 each request says who asks, and with which capabilities.
    const { progressToken: _token, ...meta } = call.params?._meta ?? {};
    let params: JsonObject = Object.keys(meta).length > 0 ? { _meta: meta } : {};
    for (let page = 0; page < MAX_PAGES; page++) {
      const answer = await this.#ask(params);
      if (!('result' in answer)) return 'the server does not list its tools';
      const { tools, nextCursor: cursor } = answer.result;
      if (asList(tools).some((tool) => valueAt(tool, ['name']) === name)) return undefined;
      if (typeof cursor !== 'string' || cursor === params.cursor) break;
      params = { ...params, cursor };
    }
    return this.#seen.get(name) ?? 'the server does not list it';
  }

  #ask(params: JsonObject): Promise<JSONRPCMessage> {
    const id = `mcp-roster-${randomUUID()}`;
    return new Promise<JSONRPCMessage>((resolve, reject) => {
      this.#ownRequests.set(id, resolve);
      this.#ends.toServer({ jsonrpc: '2.0', id, method: 'tools/list', params }).catch(reject);
    }).finally(() => this.#ownRequests.delete(id));
  }

  #refuse({ id }: JSONRPCRequest, reason: string): Promise<void> {
    return this.#ends.toClient(errorAnswer(id, reason, INVALID_PARAMS));
  }
}
