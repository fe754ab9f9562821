import { SdkError, SdkErrorCode } from '@modelcontextprotocol/client';
import { RosterError } from '../../core/errors.ts';

/**
 * - `needs-auth`: the server refused the credentials, or there are none.
 * - `unreachable`: no HTTP answer came. A request may still have arrived.
 * - `expired`: the server no longer knows the session, and did not run the request.
 * - `bad-response`: an HTTP answer that is not MCP; see `status` and `contentType`.
 */
type Kind = 'needs-auth' | 'unreachable' | 'expired' | 'bad-response';

/** A sign-in that waits for the user's browser. */
export interface PendingSignIn {
  /** The page that the user has to open. */
  url: string;
  /** Resolves once the tokens are stored. */
  done: Promise<void>;
  cancel(): void;
}

interface Details {
  hint?: string;
  status?: number;
  contentType?: string;
  body?: string;
  beginSignIn?: () => Promise<PendingSignIn>;
}

/** Why a request to a server over HTTP failed. Its message holds no input's value and no token. */
export class RemoteError extends RosterError {
  override name = 'RemoteError';
  readonly kind: Kind;
  readonly status: number | undefined;
  /** Without parameters, such as `text/html`. */
  readonly contentType: string | undefined;
  readonly #body: string | undefined;
  /** Present when an OAuth sign-in may cure it. */
  readonly beginSignIn: Details['beginSignIn'];

  constructor(kind: Kind, message: string, details: Details = {}) {
    super(message, details.hint);
    this.kind = kind;
    this.status = details.status;
    this.contentType = details.contentType;
    this.#body = details.body;
    this.beginSignIn = details.beginSignIn;
  }

  /** What came with an error status. It is not masked, so it is no property that a log would print. */
  get body(): string | undefined {
    return this.#body;
  }
}

/** For a request whose stream broke off. */
export function cutOff(): RemoteError {
  return new RemoteError('unreachable', 'the connection ended before the answer came');
}

/** Whether a request failed in a way that leaves its connection of no further use. */
export function isConnectionLost(error: unknown): boolean {
  if (error instanceof RemoteError) return error.kind === 'unreachable' || error.kind === 'expired';
  return error instanceof SdkError && error.code === SdkErrorCode.ConnectionClosed;
}
