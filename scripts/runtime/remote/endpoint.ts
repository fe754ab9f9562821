import { RosterError } from '../../core/errors.ts';
import { parsesAsUrl } from '../../core/parses-as-url.ts';
import { oneLine } from '../../core/printable.ts';
import type { HttpTransport } from '../../model/launch/plan.ts';
import { fillUrl } from '../../model/launch/url.ts';
import { formatTemplate, renderTemplate, type Template } from '../../model/template.ts';
import type { Auth } from '../../model/types.generated.ts';
import { maskSecrets } from '../../secrets/masking.ts';

const QUOTE_LENGTH = 300;

/** A remote launch plan, or the `serves` of a local one. */
export interface RemoteTarget {
  transport: HttpTransport;
  url: Template;
  headers?: Record<string, Template>;
}

export interface EndpointOptions {
  /** The value of an input that the target, or `auth.client_secret`, refers to. Asked on each request. */
  lookup?: (input: string) => string | undefined;
  /** Whether an input is a secret. Without this, each one is. */
  isSecret?: (input: string) => boolean;
  /** Keeps the values of the other inputs out of messages too. */
  hidesEveryValue?: boolean;
  /** The entry's `auth`. OAuth is used when it is `oauth` or not stated, unless a header sets Authorization. */
  auth?: Auth;
}

/** A target with its references filled in, which remembers their values in order to keep them out of messages. */
export class Endpoint {
  readonly url: URL;
  readonly auth: Auth | undefined;
  readonly #target: RemoteTarget;
  readonly #options: EndpointOptions;
  readonly #hidden = new Set<string>();

  constructor(target: RemoteTarget, options: EndpointOptions) {
    this.#target = target;
    this.#options = options;
    this.auth = options.auth;
    this.url = this.#resolveUrl();
  }

  get isStreamable(): boolean {
    return this.#target.transport === 'streamable-http';
  }

  get usesOAuth(): boolean {
    const hasOwnHeader = Object.keys(this.#target.headers ?? {}).some((name) => /^authorization$/i.test(name));
    return (this.auth?.type ?? 'oauth') === 'oauth' && !hasOwnHeader;
  }

  /** The entry's headers, under those that the protocol sets. */
  headers(protocol: RequestInit['headers']): Headers {
    const headers = new Headers(protocol);
    for (const [name, template] of Object.entries(this.#target.headers ?? {})) {
      const value = this.fill(template);
      try {
        if (!headers.has(name)) headers.set(name, value);
      } catch {
        throw new RosterError(
          `the header ${name} (${formatTemplate(template)}) holds a character that HTTP does not allow`,
          'look for a line break or a typographic character in the value',
        );
      }
    }
    return headers;
  }

  fill(template: Template): string {
    return renderTemplate(template, (name) => this.#valueOf(name));
  }

  hide(secret: string | undefined): void {
    if (secret) this.#hidden.add(secret);
  }

  /** Text from the server or the network, made fit for a message. */
  quote(text: string): string {
    const line = oneLine(maskSecrets(text, this.#hidden));
    return line.length > QUOTE_LENGTH ? `${line.slice(0, QUOTE_LENGTH)}…` : line;
  }

  #valueOf(name: string): string {
    const value = this.#options.lookup?.(name);
    if (!value) throw new RosterError(`${name} is not set`, `set ${name} in the environment`);
    if (this.#options.hidesEveryValue || this.#isSecret(name)) {
      this.hide(value);
      // A URL's host name is lower-cased.
      this.hide(value.toLowerCase());
    }
    return value;
  }

  #isSecret(name: string): boolean {
    return this.#options.isSecret?.(name) ?? true;
  }

  #resolveUrl(): URL {
    const filled = fillUrl(this.#target.url, (name) => ({ text: this.#valueOf(name), isSecret: this.#isSecret(name) }));
    const address = this.fill(filled);
    if (parsesAsUrl(address) && /^https?:/i.test(address)) return new URL(address);
    throw new RosterError(`${formatTemplate(this.#target.url)} is not an http or https address once it is filled in`);
  }
}
