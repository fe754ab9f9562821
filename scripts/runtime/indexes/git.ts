import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { SetupContext } from '../setup/context.ts';
import { Checkout, CloneError, type Revision, runGit } from '../setup/git.ts';
import { neutralFolder } from '../setup/neutral-folder.ts';
import { IndexFault, type Release } from './release.ts';

/** A host lists only its branches and tags, so the one way to ask for a commit is to fetch it. Nothing is checked out. */
export async function findRevision(revision: Revision, context: SetupContext): Promise<Release> {
  const folder = mkdtempSync(join(tmpdir(), 'mcp-roster-index-'));
  try {
    const commit = await new Checkout(folder, revision, context).start();
    return { label: `${revision.repository} at ${commit.slice(0, 12)}` };
  } catch (error) {
    throw error instanceof CloneError ? faultOf(error) : error;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The commits that a repository's names stand for. */
export interface Refs {
  /** The tip of the default branch. */
  head?: string;
  branches: Map<string, string>;
  tags: Map<string, string>;
}

export async function listRefs(repository: string, context: SetupContext): Promise<Refs> {
  const args = ['ls-remote', '--', repository, 'HEAD', 'refs/heads/*', 'refs/tags/*'];
  const result = await runGit(neutralFolder(), args, context, { keepsAll: true });
  if (!result.ok) throw faultOf(new CloneError({ repository }, result));
  const refs: Refs = { branches: new Map(), tags: new Map() };
  for (const [, commit = '', name = ''] of result.stdout.matchAll(/^([0-9a-f]+)\t(\S+)$/gm)) {
    // An annotated tag has a second line, which ends in ^{} and has the commit.
    const [, kind, short = ''] = /^refs\/(heads|tags)\/([^^]+)/.exec(name) ?? [];
    if (kind) (kind === 'tags' ? refs.tags : refs.branches).set(short, commit);
    else if (name === 'HEAD') refs.head = commit;
  }
  return refs;
}

function faultOf(error: CloneError): IndexFault {
  if (error.lacksRef) return new IndexFault('absent', error.message);
  if (error.wasRefused) return new IndexFault('refused', error.message);
  return new IndexFault(error.wasRateLimited ? 'rate-limited' : 'unreachable', error.message);
}
