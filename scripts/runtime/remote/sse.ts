import type { JSONRPCMessage } from '@modelcontextprotocol/client';
import type { EventSourceMessage } from 'eventsource-parser';
import { parsesAsUrl } from '../../core/parses-as-url.ts';
import type { Call } from './call.ts';
import { cutOff, RemoteError } from './errors.ts';
import { Session } from './session.ts';

/** The older transport: one stream carries all that the server says, and the session ends with it. */
export class SseSession extends Session {
  readonly #stream = new AbortController();
  /** Where messages are posted, as the stream's first event says. */
  #address: URL | undefined;

  open(signal: AbortSignal): Promise<void> {
    const giveUp = (): void => this.#stream.abort(signal.reason);
    signal.addEventListener('abort', giveUp);
    return new Promise<void>((resolve, reject) => {
      const ended = (error: unknown): void => {
        reject(error);
        this.#streamEnded(error);
      };
      this.channel.run((streamSignal) => this.#read(streamSignal, resolve), this.#stream).catch(ended);
    }).finally(() => signal.removeEventListener('abort', giveUp));
  }

  protected async deliver(message: JSONRPCMessage, signal: AbortSignal): Promise<void> {
    if (!this.#address || this.isLost) throw new RemoteError('expired', 'the server ended the session');
    try {
      const response = await this.channel.post(this.#address, message, this.versionHeader, signal);
      await response.body?.cancel();
    } catch (error) {
      if (!(error instanceof RemoteError && error.status === 404)) throw error;
      this.#lose();
      throw new RemoteError('expired', error.message, error);
    }
  }

  listen(): void {}

  async check(): Promise<void> {}

  async end(): Promise<void> {
    // Answers may still come, after the server has stopped taking requests.
    if (this.isLost) while (this.calls.size > 0) await Promise.allSettled([...this.calls].map(({ ended }) => ended));
    this.#stream.abort(cutOff());
  }

  protected async carry(call: Call, signal: AbortSignal): Promise<void> {
    // The answer can overtake the response to the POST.
    call.awaitsSharedStream = true;
    await this.deliver(call.request, signal);
    if (this.#stream.signal.aborted) throw cutOff();
    if (this.isLost) call.doubt(cutOff());
  }

  async #read(signal: AbortSignal, onOpen: () => void): Promise<never> {
    const response = await this.channel.openStream({}, signal);
    const onEvent = (event: EventSourceMessage): void => {
      if (event.event !== 'endpoint') {
        this.takeEvent(event);
        return;
      }
      this.#address = this.#addressIn(event.data, response);
      onOpen();
    };
    await this.channel.readEvents(response, signal, { onEvent });
    throw cutOff();
  }

  #addressIn(text: string, response: Response): URL {
    const { url } = this.channel.endpoint;
    const address = parsesAsUrl(text, url.href) ? new URL(text, url) : undefined;
    if (address?.origin === url.origin) return address;
    throw this.channel.fault(response, 'and wants messages sent to another origin');
  }

  #streamEnded(error: unknown): void {
    this.#lose();
    for (const call of this.calls) {
      // One that is still being posted may yet be turned away, and can then be sent again.
      if (call.stop.signal.aborted) call.fail(error);
      else call.doubt(error);
    }
  }

  #lose(): void {
    if (this.isLost) return;
    this.isLost = true;
    for (const call of this.calls) call.doubt(cutOff());
    this.host.lost();
  }
}
