import {
  type Client,
  type JSONRPCMessage,
  LATEST_PROTOCOL_VERSION,
  ProtocolError,
  ProtocolErrorCode,
  SdkError,
  SdkErrorCode,
  type StandardSchemaV1,
  type Transport,
} from '@modelcontextprotocol/client';
import { rounded } from '../../core/exact-json.ts';
import { type JsonObject, valueAt } from '../../core/json.ts';
import { packageVersion } from '../../core/package.ts';
import type { RpcCheck } from '../../model/types.generated.ts';
import { mismatchOf } from './subset.ts';
import { type Limits, type Target, within } from './target.ts';

const GREETING = {
  protocolVersion: LATEST_PROTOCOL_VERSION,
  capabilities: {},
  clientInfo: { name: 'mcp-roster', version: packageVersion },
};
const ANY_RESULT: StandardSchemaV1 = {
  '~standard': { version: 1, vendor: 'mcp-roster', validate: (value) => ({ value }) },
};

export function methodOf(check: RpcCheck): string {
  return check.method ?? 'initialize';
}

/** Sends a check over the probe's own connection, and says what is wrong with the answer. */
export async function checkRequest(check: RpcCheck, client: Client, target: Target, limits: Limits): Promise<Outcome> {
  const request = { method: methodOf(check), params: check.params };
  try {
    const result = await within(limits, (signal) => client.request(request, ANY_RESULT, { ...limits, signal }));
    return judge(check, { jsonrpc: '2.0', id: idOf(check), result });
  } catch (error) {
    if (error instanceof SdkError && error.code === SdkErrorCode.MethodNotSupportedByProtocolVersion) {
      // A process is on the new revision only if it refused the old ones. Over HTTP a server may speak both.
      return client.transport?.hasPerRequestStream ? checkAfresh(check, target, limits) : 'not-applicable';
    }
    if (!(error instanceof ProtocolError)) throw error;
    const { code, message, data } = error;
    return judge(check, { jsonrpc: '2.0', id: idOf(check), error: { code, message, data } });
  }
}

/** A check is not applicable when its method is gone from the only revision that the server speaks. */
export type Outcome = 'passed' | 'not-applicable' | { fault: string };

/** Sends a check on a connection of its own. Only so can `initialize` go out as it is written. */
export async function checkAfresh(check: RpcCheck, target: Target, limits: Limits): Promise<Outcome> {
  const transport = await target.open();
  const request = { jsonrpc: '2.0', id: idOf(check), method: methodOf(check), params: check.params } as const;
  const isGreeting = request.method === 'initialize';
  const greeting = isGreeting
    ? { ...request, params: check.params ?? GREETING }
    : { ...request, id: 'greeting', method: 'initialize', params: GREETING };
  try {
    return await within(limits, async (signal) => {
      const welcome = await answerTo(greeting, transport, signal, () => transport.start());
      if (valueAt(welcome, ['error', 'code']) === ProtocolErrorCode.UnsupportedProtocolVersion) {
        // Otherwise it refused the check's own revision, and speaks another that has `initialize`.
        if (!speaksOlder(welcome)) return 'not-applicable';
      }
      if (isGreeting || 'error' in welcome) return judge(check, welcome);
      transport.setProtocolVersion?.(String(valueAt(welcome, ['result', 'protocolVersion'])));
      const ready = (): Promise<void> => transport.send({ jsonrpc: '2.0', method: 'notifications/initialized' });
      return judge(check, await answerTo(request, transport, signal, ready));
    });
  } finally {
    await transport.close();
  }
}

function speaksOlder(refusal: JsonObject): boolean {
  const supported = valueAt(refusal, ['error', 'data', 'supported']);
  return Array.isArray(supported) && supported.some((revision) => revision <= LATEST_PROTOCOL_VERSION);
}

function answerTo(
  request: JSONRPCMessage & { id: string | number },
  transport: Transport,
  signal: AbortSignal,
  before: () => Promise<void>,
): Promise<JsonObject> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason));
    transport.onclose = () => reject(new SdkError(SdkErrorCode.ConnectionClosed, 'the connection closed'));
    transport.onmessage = (message) => {
      if (!('method' in message) && message.id === request.id) resolve(message);
    };
    before()
      .then(() => transport.send(request))
      .catch(reject);
  });
}

/** An expected response may name the id, which the check has no other way to set. */
function idOf({ expected_response: expected }: RpcCheck): string | number {
  return typeof expected?.id === 'string' || typeof expected?.id === 'number' ? expected.id : 1;
}

function judge({ expected_response: expected = {} }: RpcCheck, response: JsonObject): Outcome {
  if ('error' in response && !('error' in expected)) {
    return { fault: `error ${valueAt(response, ['error', 'code'])}: ${valueAt(response, ['error', 'message'])}` };
  }
  const fault = mismatchOf(expected, rounded(response));
  return fault === undefined ? 'passed' : { fault };
}
