// What can be said about a JSON-RPC message without the SDK, which a server on stdio starts faster without.
import type { JSONRPCErrorResponse, RequestId } from '@modelcontextprotocol/client';
import { asKey, parseExact } from '../core/exact-json.ts';
import { asList, ExactNumber, isObject } from '../core/json.ts';

export const INVALID_REQUEST = -32600;
export const INVALID_PARAMS = -32602;
const INTERNAL_ERROR = -32603;

/** Enough of a message that cannot be passed on to tell whoever waits for it. */
export interface Envelope {
  id: RequestId;
  isRequest: boolean;
}

const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const SIMPLE_MEMBER = String.raw`\s*${STRING}\s*:\s*(?:${STRING}|[\w.+-]+)\s*`;
const FIRST_MEMBERS = new RegExp(String.raw`^\s*\{((?:${SIMPLE_MEMBER},)*)`);
const LAST_MEMBERS = new RegExp(String.raw`((?:,${SIMPLE_MEMBER})+)\}\s*$`);

export function errorAnswer(id: RequestId, message: string, code = INTERNAL_ERROR): JSONRPCErrorResponse {
  return { jsonrpc: '2.0', id, error: { code, message } };
}

/** Those with an id, in a text that may be a batch, or no JSON at all. */
export function envelopesIn(text: string): Envelope[] {
  try {
    return asList(parseExact(text)).flatMap((value) => {
      if (!isObject(value)) return [];
      const id = value.id instanceof ExactNumber ? asKey(value.id) : value.id;
      return typeof id === 'string' || typeof id === 'number' ? [{ id, isRequest: 'method' in value }] : [];
    });
  } catch {
    return [];
  }
}

/** The same from the two ends of a message that was too large to keep. Its id is before or after its one large member. */
export function envelopesAround(start: string, end: string): Envelope[] {
  const first = FIRST_MEMBERS.exec(start)?.[1] ?? '';
  const last = LAST_MEMBERS.exec(end)?.[1] ?? '';
  return envelopesIn(`{${first}"":0${last}}`);
}
