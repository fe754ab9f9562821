import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { RosterError } from '../../core/errors.ts';
import { GIT_ENVIRONMENT } from '../../core/git.ts';
import type { SetupContext } from './context.ts';
import { lastWords, runTool, type ToolResult } from './tool.ts';

/** Runs git for a clone of our own. */
export function runGit(
  cwd: string,
  args: readonly string[],
  context: SetupContext,
  options: { keepsAll?: boolean } = {},
): Promise<ToolResult> {
  return runTool(['git', ...args], context, { ...options, cwd, env: GIT_ENVIRONMENT });
}

export interface Revision {
  repository: string;
  /** A branch, tag or commit. The default is the repository's default branch. */
  ref?: string;
}

export class CloneError extends RosterError {
  /** The repository answered, but has no such branch, tag or commit. */
  readonly lacksRef: boolean;
  /** Whether credentials could change the outcome. A host may deny that a private repository exists. */
  readonly wasRefused: boolean;
  readonly wasRateLimited: boolean;

  constructor({ repository, ref }: Revision, result: ToolResult) {
    const lacksRef = /couldn't find remote ref|not our ref|Needed a single revision/.test(result.stderr);
    const missing = ref === undefined ? 'it has no default branch' : `it has no branch, tag or commit "${ref}"`;
    super(`cannot clone ${repository}${lacksRef ? `: ${missing}` : lastWords(result)}`);
    this.lacksRef = lacksRef;
    this.wasRateLimited = result.stderr.includes('error: 429');
    this.wasRefused =
      /Authentication failed|could not read (Username|Password)|not found|error: 40[13]|does not appear to be a git/i.test(
        result.stderr,
      );
  }
}

/** A working tree that holds one revision of a repository. */
export class Checkout {
  readonly #folder: string;
  readonly #revision: Revision;
  readonly #context: SetupContext;

  constructor(folder: string, revision: Revision, context: SetupContext) {
    this.#folder = folder;
    this.#revision = revision;
    this.#context = context;
  }

  /** Fills an empty folder, and gives the commit. */
  async create(): Promise<string> {
    const commit = await this.start();
    await this.switchTo(commit);
    return commit;
  }

  /** Makes an empty folder a repository that has the commit, but none of its files yet. */
  async start(): Promise<string> {
    await this.#require('init', '--quiet');
    await this.#require('remote', 'add', 'origin', this.#revision.repository);
    return this.fetch();
  }

  /** Fetches the commit that the ref names now. `git clone` cannot do that for a ref that is itself a commit. */
  async fetch(): Promise<string> {
    const { ref = 'HEAD' } = this.#revision;
    let fetched = await this.#git('fetch', '--quiet', '--depth=1', 'origin', ref);
    if (/does not support shallow/.test(fetched.stderr)) fetched = await this.#git('fetch', '--quiet', 'origin', ref);
    if (fetched.ok) return this.#require('rev-parse', '--verify', 'FETCH_HEAD^{commit}');
    if (!/^[0-9a-f]{7,}$/i.test(ref)) throw new CloneError(this.#revision, fetched);
    // No host gives out a commit by a shortened name, and some give out none by name at all.
    await this.#require('fetch', '--quiet', '--tags', 'origin');
    return this.#require('rev-parse', '--verify', `${ref}^{commit}`);
  }

  /** Replaces the tracked files. Others, such as installed dependencies, stay. */
  async switchTo(commit: string): Promise<void> {
    await this.#require('checkout', '--quiet', '--force', '--detach', commit);
    if (!existsSync(join(this.#folder, '.gitmodules'))) return;
    await this.#require('submodule', '--quiet', 'update', '--init', '--recursive', '--force');
  }

  #git(...args: string[]): Promise<ToolResult> {
    return runGit(this.#folder, args, this.#context);
  }

  async #require(...args: string[]): Promise<string> {
    const result = await this.#git(...args);
    if (!result.ok) throw new CloneError(this.#revision, result);
    return result.stdout;
  }
}
