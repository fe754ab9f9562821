import { type JSONRPCMessage, parseJSONRPCMessage, type RequestId } from '@modelcontextprotocol/client';
import { asKey, parseExact, rounded } from '../core/exact-json.ts';
import { asList, ExactNumber, isObject, valueAt } from '../core/json.ts';
import { envelopesIn, errorAnswer } from './envelope.ts';

/** Where the protocol carries someone else's data, which the SDK passes on without looking at its numbers. */
const DATA_KEYS = ['arguments', 'structuredContent', 'data', '_meta', 'inputSchema', 'outputSchema'];
/** The SDK refuses an id past 2^53, and two such ids have to compare as equal. */
const ID_PLACES = [
  { path: [], key: 'id' },
  { path: ['params'], key: 'requestId' },
  { path: ['params'], key: 'progressToken' },
  { path: ['params', '_meta'], key: 'progressToken' },
];

export interface MessageOptions {
  /** No SDK will read the messages, so the protocol's own numbers, such as `progress`, can stay exact too. */
  verbatim?: boolean;
}

/** Takes a value from `parseExact` as a message, or throws. Write it with `stringifyExact`. */
export function toMessage(value: unknown, { verbatim }: MessageOptions = {}): JSONRPCMessage {
  for (const { path, key } of ID_PLACES) {
    const holder = valueAt(value, path);
    if (isObject(holder) && holder[key] instanceof ExactNumber) holder[key] = asKey(holder[key]);
  }
  const forSdk = rounded(value, DATA_KEYS);
  parseJSONRPCMessage(forSdk);
  return (verbatim ? value : forSdk) as JSONRPCMessage;
}

/** The messages in a line from a server. An answer that is not well formed becomes an error, so that nobody waits for it. */
export function messagesIn(line: string, options?: MessageOptions): JSONRPCMessage[] {
  try {
    return asList(parseExact(line)).map((value) => toMessage(value, options));
  } catch {
    const answers = envelopesIn(line).filter(({ isRequest }) => !isRequest);
    return answers.map(({ id }) => errorAnswer(id, "the server's answer is not well formed"));
  }
}

/** The request that a message calls off, if it does. */
export function cancelledBy(message: JSONRPCMessage): RequestId | undefined {
  const isCancellation = 'method' in message && message.method === 'notifications/cancelled';
  return isCancellation ? (message.params?.requestId as RequestId | undefined) : undefined;
}
