import {
  Client,
  type ClientOptions,
  ProtocolError,
  ProtocolErrorCode,
  SdkError,
  type Transport,
} from '@modelcontextprotocol/client';
import { packageVersion } from '../core/package.ts';
import { lateError } from './failures.ts';
import { RemoteError } from './remote/errors.ts';

const FIRST_LOOK_MS = 5000;

/** How we present ourselves. The default has no capabilities, and greets each transport in the way that suits it. */
export interface ClientKind extends Pick<ClientOptions, 'capabilities'> {
  triesNewRevision?: boolean;
}

export interface ConnectOptions extends Pick<ClientOptions, 'listChanged'>, ClientKind {
  /** Milliseconds for the whole handshake. Past it, the error is a `lateError`. */
  timeout: number;
  signal?: AbortSignal;
}

/**
 * Connects to a server of either protocol generation. A failed handshake closes its transport, so `open` is called for
 * each attempt. A process is greeted with `initialize`, and opened a second time only if it refuses that revision.
 */
export async function connectClient(
  open: () => Transport | Promise<Transport>,
  { timeout, listChanged, capabilities, triesNewRevision, signal: caller }: ConnectOptions,
): Promise<Client> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(lateError(timeout)), timeout);
  const signal = AbortSignal.any([deadline.signal, ...(caller ? [caller] : [])]);

  const attempt = async (transport: Transport, discoverMs?: number): Promise<Client> => {
    const versionNegotiation = discoverMs ? { mode: 'auto' as const, probe: { timeoutMs: discoverMs } } : undefined;
    const client = new Client(
      { name: 'mcp-roster', version: packageVersion },
      { listChanged, versionNegotiation, capabilities },
    );
    if (capabilities?.roots) client.setRequestHandler('roots/list', () => ({ roots: [] }));
    try {
      signal.throwIfAborted();
      // The SDK watches the signal during requests only, not while a transport starts or a version is negotiated.
      await unlessAborted(client.connect(transport, { signal, timeout }), signal);
      return client;
    } catch (error) {
      await transport.close().catch(() => {});
      signal.throwIfAborted();
      throw error instanceof SdkError && error.cause instanceof RemoteError ? error.cause : error;
    }
  };

  try {
    let transport = await open();
    let unanswered = false;
    // Over streamable HTTP the new revision goes first: servers of both often send no notices on the old one.
    if (triesNewRevision ?? transport.hasPerRequestStream) {
      try {
        return await attempt(transport, Math.min(timeout / 2, FIRST_LOOK_MS));
      } catch (error) {
        // A 403 may be a firewall's answer to a method that it does not know.
        const needsAuth = error instanceof RemoteError && error.kind === 'needs-auth' && error.status !== 403;
        if (signal.aborted || needsAuth) throw error;
        unanswered = !(error instanceof RemoteError && error.kind !== 'unreachable');
      }
      transport = await open();
    }
    try {
      return await attempt(transport);
    } catch (error) {
      const code = error instanceof ProtocolError ? error.code : undefined;
      const isRefused = code !== undefined || (error instanceof RemoteError && error.status === 400);
      // A server of the new revision that was merely slow the first time may refuse `initialize` in other words.
      if (code !== ProtocolErrorCode.UnsupportedProtocolVersion && !(unanswered && isRefused)) throw error;
    }
    return await attempt(await open(), timeout);
  } finally {
    clearTimeout(timer);
  }
}

function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener('abort', abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
