import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import type { AuthorizationServerMetadata, OAuthClientInformation, OAuthTokens } from '@modelcontextprotocol/client';
import { lock } from 'proper-lockfile';
import { codeOf, messageOf, RosterError } from '../../../core/errors.ts';
import { formatJson, valueAt } from '../../../core/json.ts';
import { writeFile } from '../../../core/write.ts';
import { privateStateFolder, statePath } from '../../user-folders.ts';
import type { Endpoint } from '../endpoint.ts';

const FOLDER = 'oauth';
// A holder renews its lock while it lives. Waiting outlasts both a killed holder and a slow refresh.
const LOCK = { realpath: false, stale: 10_000, retries: { retries: 450, factor: 1, minTimeout: 100 } };

/** The authorization server that a server named at sign-in. Its tokens and client go to no other. */
export interface Issuer {
  url: string;
  metadata?: AuthorizationServerMetadata;
  /** What tokens are asked for, as the server spells it. */
  resource?: string;
}

/** What a sign-in leaves behind. */
export interface Credentials {
  issuer: Issuer;
  /** A client that was registered at sign-in. One that the entry names is not stored. */
  registered?: { client: OAuthClientInformation; port: number };
  scope?: string;
  tokens: OAuthTokens;
  /** When the tokens arrived, in milliseconds since 1970. */
  obtained: number;
}

/** One server's credentials, found by its address, so that an entry that moves elsewhere takes no token along. */
export class CredentialFile {
  readonly #path: string;

  constructor({ url, auth }: Endpoint) {
    const key = createHash('sha256').update(JSON.stringify([url.href, auth?.client_id]));
    this.#path = statePath(FOLDER, `${key.digest('hex').slice(0, 32)}.json`);
  }

  /** A damaged file counts as none: the next sign-in replaces it. */
  read(): Credentials | undefined {
    if (!existsSync(this.#path)) return undefined;
    try {
      const stored: unknown = JSON.parse(readFileSync(this.#path, 'utf8'));
      const essentials = [valueAt(stored, ['tokens', 'access_token']), valueAt(stored, ['issuer', 'url'])];
      return essentials.every((value) => typeof value === 'string') ? (stored as Credentials) : undefined;
    } catch (error) {
      if (error instanceof SyntaxError || codeOf(error) === 'ENOENT') return undefined;
      throw new RosterError(`cannot read the stored sign-in: ${messageOf(error)}`);
    }
  }

  /** Replaces or removes the credentials while no other process can. */
  async update(change: (stored: Credentials | undefined) => Promise<Credentials | undefined>): Promise<void> {
    privateStateFolder(FOLDER);
    // Losing the lock, as after a laptop's sleep, is no reason to drop tokens that were just rotated.
    const release = await lock(this.#path, { ...LOCK, onCompromised: () => {} });
    try {
      const stored = this.read();
      const changed = await change(stored);
      if (!changed) rmSync(this.#path, { force: true });
      else if (changed !== stored) writeFile(this.#path, formatJson(changed), { ownerOnly: true });
    } finally {
      await release().catch(() => {});
    }
  }
}

/** Drops a server's tokens and registered client. Tells whether there were any. */
export async function forgetSignIn(endpoint: Endpoint): Promise<boolean> {
  let existed = false;
  await new CredentialFile(endpoint).update(async (stored) => {
    existed = stored !== undefined;
    return undefined;
  });
  return existed;
}
