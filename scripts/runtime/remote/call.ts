import type { JSONRPCRequest, JSONRPCResponse } from '@modelcontextprotocol/client';

/** How long an answer that has probably gone astray is still waited for. */
const DOUBT_MS = 3000;
/** How long a stream may go on after its answer. */
const LINGER_MS = 1000;

export interface CallOptions {
  /** Ends the call and its connection. */
  signal: AbortSignal;
  headers?: Readonly<Record<string, string>>;
  /** Called at once, so that the answer keeps its place among the server's other messages. */
  onAnswer(answer: JSONRPCResponse): void;
}

/** One sending of a request. It ends once, with an answer or an error. */
export class Call {
  readonly request: JSONRPCRequest;
  readonly headers: CallOptions['headers'];
  /** Ends its connection. */
  readonly stop = new AbortController();
  readonly ended: Promise<void>;
  isOver = false;
  /** The server has taken the request, and its answer is to come on the session's shared stream. */
  awaitsSharedStream = false;
  readonly #onAnswer: CallOptions['onAnswer'];
  #settle: (error?: unknown) => void = () => {};
  #doubt: NodeJS.Timeout | undefined;

  constructor(request: JSONRPCRequest, { signal, headers, onAnswer }: CallOptions) {
    this.request = request;
    this.headers = headers;
    this.#onAnswer = onAnswer;
    const abort = (): void => this.fail(signal.reason);
    signal.addEventListener('abort', abort);
    this.ended = new Promise((resolve, reject) => {
      this.#settle = (error) => {
        this.isOver = true;
        clearTimeout(this.#doubt);
        signal.removeEventListener('abort', abort);
        if (error === undefined) resolve();
        else reject(error);
      };
    });
  }

  /** Some servers turn a numeric id into a string, and an error may have no id. */
  isAnsweredBy(answer: JSONRPCResponse): boolean {
    return answer.id === undefined || String(answer.id) === String(this.request.id);
  }

  answer(answer: JSONRPCResponse): void {
    if (this.isOver) return;
    this.#settle();
    this.#onAnswer({ ...answer, id: this.request.id });
    const { stop } = this;
    const timer = setTimeout(() => stop.abort(), LINGER_MS).unref();
    stop.signal.addEventListener('abort', () => clearTimeout(timer));
  }

  fail(error: unknown): void {
    if (this.isOver) return;
    this.#settle(error);
    this.stop.abort();
  }

  /** Fails soon, unless the answer comes after all. */
  doubt(error: unknown): void {
    if (!this.isOver) this.#doubt ??= setTimeout(() => this.fail(error), DOUBT_MS);
  }
}
