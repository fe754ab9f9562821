import { unescape as percentDecoded } from 'node:querystring';
import { displayUrl } from '../../core/download.ts';
import { type Connection, networkReason, sendRequest } from '../../core/http.ts';
import { isObject, type JsonObject } from '../../core/json.ts';
import { FILE_BYTES } from '../../core/limits.ts';
import { referralFault } from '../../core/network.ts';
import { packageVersion } from '../../core/package.ts';
import { parsesAsUrl } from '../../core/parses-as-url.ts';
import { readBytes } from '../../core/text.ts';
import { failureOfStatus, IndexFault } from './release.ts';

const MAX_REDIRECTS = 10;
const REQUEST_SECONDS = 60;

export interface IndexRequest {
  signal: AbortSignal;
  accept?: string;
  /** It is not sent after a redirect to another origin. */
  authorization?: string;
  method?: 'HEAD';
  connection?: Connection;
}

export interface Reply {
  /** Where the redirects ended. */
  url: URL;
  response: Response;
}

/** An address below an index's own, however that one ends. */
export function below(index: string | URL, path: string): URL {
  const url = addressOf(index);
  url.pathname = `${url.pathname.replace(/\/+$/, '')}/${path}`;
  return url;
}

export function addressOf(address: string | URL): URL {
  if (parsesAsUrl(String(address))) return new URL(address);
  throw new IndexFault('absent', `${displayUrl(String(address))} is not a valid address`);
}

/** An address that an index gives in a redirect, a challenge or a document, if it is one that we may go to. */
export function referredTo(address: string, from: URL): URL {
  const to = parsesAsUrl(address, from.href) ? new URL(address, from) : undefined;
  const fault = to ? referralFault(from, to) : 'something that is not an address';
  if (!to || fault) throw new IndexFault('unreachable', `${displayUrl(from.href)} points to ${fault}`);
  return to;
}

function unreachable(url: URL, error: unknown): IndexFault {
  return new IndexFault('unreachable', `cannot read ${displayUrl(url.href)}: ${networkReason(error)}`);
}

/** A GET that follows redirects, and gives the answer whatever its status. */
export async function get(first: URL, request: IndexRequest): Promise<Reply> {
  const signal = AbortSignal.any([request.signal, AbortSignal.timeout(REQUEST_SECONDS * 1000)]);
  const authorization = request.authorization ?? basicAuthorization(first);
  // The error that `fetch` has for such a header would quote it.
  if (authorization && /[^ -~]/.test(authorization))
    throw new IndexFault('refused', `the credential for ${first.host} holds a character that HTTP does not allow`);
  let url = first;
  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    // `fetch` refuses an address with a user in it.
    url = Object.assign(new URL(url), { username: '', password: '' });
    const headers = {
      'user-agent': `mcp-roster/${packageVersion}`,
      accept: request.accept ?? '*/*',
      ...(authorization && url.origin === first.origin && { authorization }),
    };
    const response = await sendRequest(url, { method: request.method, headers, signal }, request.connection).catch(
      (error) => Promise.reject(unreachable(url, error)),
    );
    const location = response.headers.get('location');
    if (response.status < 300 || response.status >= 400 || location === null) return { url, response };
    await discard(response);
    url = referredTo(location, url);
  }
  throw new IndexFault('unreachable', `${displayUrl(first.href)} redirects more than ${MAX_REDIRECTS} times`);
}

function basicAuthorization({ username, password }: URL): string | undefined {
  return username === ''
    ? undefined
    : `Basic ${Buffer.from(percentDecoded(`${username}:${password}`)).toString('base64')}`;
}

export async function discard(response: Response): Promise<void> {
  // A body that has broken off is as good as cancelled.
  await response.body?.cancel().catch(() => {});
}

/** Throws the fault that a reply's status stands for. */
export async function requireOk({ url, response }: Reply): Promise<void> {
  if (response.ok) return;
  await discard(response);
  throw new IndexFault(failureOfStatus(response.status), `${displayUrl(url.href)} answered HTTP ${response.status}`);
}

export async function bytesOf(reply: Reply): Promise<Buffer> {
  await requireOk(reply);
  const { body } = reply.response;
  try {
    return body ? await readBytes(body, FILE_BYTES, 'the answer') : Buffer.alloc(0);
  } catch (error) {
    throw unreachable(reply.url, error);
  }
}

export async function textOf(reply: Reply): Promise<string> {
  return new TextDecoder().decode(await bytesOf(reply));
}

/** For a sign-in page, say, where an index's document should be. */
export function notAnIndex({ url }: Reply): IndexFault {
  return new IndexFault('unreachable', `${displayUrl(url.href)} did not answer as an index of this kind does`);
}

export function parseObject(text: string, reply: Reply): JsonObject {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw notAnIndex(reply);
  }
  if (!isObject(value)) throw notAnIndex(reply);
  return value;
}

export async function objectOf(reply: Reply): Promise<JsonObject> {
  return parseObject(await textOf(reply), reply);
}

/** The list that a document must have under this key. */
export async function listIn(reply: Reply, key: string): Promise<unknown[]> {
  const list = (await objectOf(reply))[key];
  if (!Array.isArray(list)) throw notAnIndex(reply);
  return list;
}
