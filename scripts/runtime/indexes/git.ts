import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { SetupContext } from '../setup/context.ts';
import { Checkout, CloneError, type Revision } from '../setup/git.ts';
import { IndexFault, type Release } from './release.ts';

/** A host lists only its branches and tags, so the one way to ask for a commit is to fetch it. Nothing is checked out. */
export async function findRevision(revision: Revision, context: SetupContext): Promise<Release> {
  const folder = mkdtempSync(join(tmpdir(), 'mcp-roster-index-'));
  try {
    const commit = await new Checkout(folder, revision, context).start();
    return { label: `${revision.repository} at ${commit.slice(0, 12)}` };
  } catch (error) {
    if (!(error instanceof CloneError)) throw error;
    if (error.lacksRef) throw new IndexFault('absent', error.message);
    if (error.wasRefused) throw new IndexFault('refused', error.message);
    throw new IndexFault(error.wasRateLimited ? 'rate-limited' : 'unreachable', error.message);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
