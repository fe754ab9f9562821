import { RosterError } from '../../scripts/core/errors.ts';
import type { PendingSignIn } from '../../scripts/runtime/remote/errors.ts';

/**
 * Asks the client to open a page, and tells whether the user agreed. `over` is aborted when the sign-in has ended.
 * It returns undefined at once if the client cannot ask, and the link then travels as text.
 */
export type Elicit = (url: string, over: AbortSignal) => Promise<boolean> | undefined;

/** One server's sign-in. Nothing waits for it unless it asks to, and one that came to nothing is not repeated unasked. */
export class SignIn {
  /** The page that the user has yet to visit. */
  url: string | undefined;
  /** Set while the client is showing that page. It resolves when the sign-in has ended, either way. */
  elicited: Promise<void> | undefined;
  /** Why the user is not asked again. */
  refusal: RosterError | undefined;
  readonly #elicit: Elicit;
  readonly #onSignedIn: () => void;
  #attempt: Promise<PendingSignIn> | undefined;
  #untried = false;
  #cancelled = false;

  constructor(elicit: Elicit, onSignedIn: () => void) {
    this.#elicit = elicit;
    this.#onSignedIn = onSignedIn;
  }

  /** Makes sure that there is a page to open, or a `refusal`. */
  async offer(begin: () => Promise<PendingSignIn>): Promise<void> {
    if (this.#untried) this.#refuse('the server refuses the token of a sign-in that has just succeeded');
    if (this.refusal || this.#cancelled) return;
    if (!this.#attempt) {
      this.#attempt = begin();
      this.#attempt.then(
        (pending) => this.#follow(pending),
        () => this.#clear(),
      );
    }
    await this.#attempt;
  }

  /** The server took the token, so a later demand for a sign-in is a new one and not a loop. */
  confirm(): void {
    this.#untried = false;
  }

  allowAgain(): void {
    this.refusal = undefined;
    this.#untried = false;
  }

  cancel(): void {
    this.#cancelled = true;
    this.#attempt?.then((pending) => pending.cancel()).catch(() => {});
  }

  #follow({ url, done, cancel }: PendingSignIn): void {
    if (this.#cancelled) return;
    const over = new AbortController();
    const ended = done
      .then(
        () => {
          this.#untried = true;
          this.#onSignedIn();
        },
        (error: Error) => this.#refuse(error.message),
      )
      .finally(() => {
        this.#clear();
        over.abort();
      });
    this.url = url;
    this.elicited = this.#elicit(url, over.signal)?.then(
      (agreed) => {
        if (agreed) return ended;
        this.#refuse('the user declined to sign in');
        cancel();
        return ended;
      },
      // The client could not ask after all. The link is still good.
      () => {},
    );
  }

  #refuse(reason: string): void {
    this.refusal ??= new RosterError(reason, 'to be asked again, call enable_remote_mcp_server');
  }

  #clear(): void {
    this.#attempt = this.url = this.elicited = undefined;
  }
}
