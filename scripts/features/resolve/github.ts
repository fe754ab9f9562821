import { RosterError } from '../../core/errors.ts';
import { parsesAsUrl } from '../../core/parses-as-url.ts';
import type { McpServersEntry } from '../../formats/mcp-servers/entry.ts';
import type { Environment } from '../../runtime/process/start.ts';
import { Checkout, CloneError, runGit } from '../../runtime/setup/git.ts';
import { findStartInstructions } from '../../runtime/setup/start-instructions.ts';
import { maskSecrets } from '../../secrets/masking.ts';
import { isPlaceholder } from '../../secrets/placeholders.ts';
import { type InstallContext, type Installed, install } from './install.ts';

type GithubEntry = Extract<McpServersEntry, { form: 'github' }>;

const TOKEN_PLACES = 'the entry\'s "github_token", the file\'s "github_token", FMCP_GITHUB_TOKEN or GITHUB_TOKEN';
const HELPER = `!f() { test "$1" = get && printf 'username=x-access-token\\npassword=%s\\n' "$ROSTER_GIT_TOKEN"; }; f`;

/** Clones a repository at its branch. It starts by the entry's command, else by its own instructions. */
export function installRepository(
  entry: GithubEntry,
  fileToken: string | undefined,
  context: InstallContext,
): Promise<Installed> {
  const { repository, branch, command, args, env } = entry;
  const token = findToken(entry, fileToken, context.env);
  return install(context, async (draft) => {
    context.report(`Cloning ${repository}${branch === undefined ? '' : ` at ${branch}`}`);
    const gitEnv = { ...context.env, ...(token && (await credentials(repository, token.value, draft, context))) };
    const commit = await new Checkout(draft, { repository, ref: branch }, { ...context, env: gitEnv })
      .create()
      .catch((error: unknown) => {
        if (!(error instanceof CloneError)) throw error;
        const message = maskSecrets(error.message, token ? [token.value] : []);
        if (!error.wasRefused) throw new RosterError(message);
        const hint = `check the repository's name; a token is taken from ${TOKEN_PLACES}`;
        throw new RosterError(
          `${token ? `clone refused with the token in ${token.place}` : 'missing GitHub token'}: ${message}`,
          hint,
        );
      });
    const identity = [repository, commit];
    if (command !== undefined) return { identity, config: { command, args, env } };
    const found = findStartInstructions(draft, { name: context.name, origin: repository, env }, context.warn);
    return { identity, config: { ...found, args: [...found.args, ...args] } };
  });
}

/** The first token, passing over any that was copied from an example while there is another. */
function findToken(
  entry: GithubEntry,
  fileToken: string | undefined,
  env: Environment,
): { place: string; value: string } | undefined {
  const tokens = Object.entries({
    'the entry': entry.githubToken,
    'the file': fileToken,
    FMCP_GITHUB_TOKEN: env.FMCP_GITHUB_TOKEN,
    GITHUB_TOKEN: env.GITHUB_TOKEN,
  }).flatMap(([place, value]) => (value?.trim() ? [{ place, value: value.trim() }] : []));
  return tokens.find(({ value }) => !isPlaceholder(value)) ?? tokens[0];
}

/**
 * Variables that give git the token when the repository's own host asks for one. So it is on no command line and in no
 * file, and a token that has expired does not stop a public repository from cloning.
 */
async function credentials(
  repository: string,
  token: string,
  cwd: string,
  context: InstallContext,
): Promise<Environment> {
  // The user's insteadOf settings may send git elsewhere.
  const { stdout: address } = await runGit(cwd, ['ls-remote', '--get-url', repository], context);
  if (!/^https?:\/\//.test(address) || !parsesAsUrl(address)) return {};
  const key = `credential.${new URL(address).origin}.helper`;
  const count = Number(context.env.GIT_CONFIG_COUNT ?? 0);
  return {
    ROSTER_GIT_TOKEN: token,
    GIT_CONFIG_COUNT: String(count + 2),
    // An empty helper turns off the user's own, which would store the token.
    [`GIT_CONFIG_KEY_${count}`]: key,
    [`GIT_CONFIG_VALUE_${count}`]: '',
    [`GIT_CONFIG_KEY_${count + 1}`]: key,
    [`GIT_CONFIG_VALUE_${count + 1}`]: HELPER,
  };
}
