import { compact } from '../core/json.ts';
import { DEFAULT_STARTUP_TIMEOUT } from '../model/catalog.ts';
import type { LaunchPlan, ProcessPlan, SetupStep } from '../model/launch/plan.ts';
import { mayBeUnset } from '../model/launch/source-values.ts';
import { inputsOf, parseTemplate, type Template } from '../model/template.ts';
import type { CatalogServer, Source } from '../model/types.generated.ts';
import type { LocalServer, OAuthSettings, RemoteServer } from './client.ts';

const SETUP_REASONS: Record<SetupStep['type'], string> = {
  'build-image': 'its image has to be built first',
  'create-network': 'its Docker network has to be created first',
  'unpack-bundle': 'its bundle has to be fetched first',
  clone: 'its repository has to be cloned first',
  'npm-install': 'its packages have to be installed first',
  'cargo-install': 'its crate has to be installed first',
};

/** What a client would start or connect to by itself, or the reason why no client can. */
export function directServer(
  server: CatalogServer,
  source: Source,
  plan: LaunchPlan,
  known: { home?: string; use?: readonly string[] },
): LocalServer | RemoteServer | string {
  if (plan.kind === 'remote') return { ...plan, oauth: oauthSettings(server, known.use) };
  const [step] = plan.setup;
  if (step || !plan.command) return SETUP_REASONS[step?.type ?? 'clone'];
  if (plan.serves) return 'it is a local process that serves HTTP';
  if (plan.undecided.length > 0) return `its arguments depend on the value of ${plan.undecided[0]}`;
  if (known.home === undefined && startsAtHome(source, plan)) return 'it has a path in the home folder';
  return { command: plan.command, args: plan.args, env: plan.env, cwd: plan.cwd, timeout: longTimeout(server) };
}

export function longTimeout({ startup_timeout: seconds }: CatalogServer): number | undefined {
  return seconds > DEFAULT_STARTUP_TIMEOUT ? seconds : undefined;
}

export function oauthSettings({ auth, inputs }: CatalogServer, use: readonly string[] = []): OAuthSettings {
  if (auth?.type !== 'oauth') return {};
  const secret = parseTemplate(auth.client_secret ?? '');
  const isLeftOut = inputsOf(secret).some((name) => mayBeUnset(inputs[name]) && !use.includes(name));
  return compact({
    clientId: auth.client_id ? [auth.client_id] : undefined,
    clientSecret: isLeftOut ? undefined : secret,
    scopes: auth.scopes?.length ? [auth.scopes.join(' ')] : undefined,
    callbackPort: auth.callback_port,
  });
}

function startsAtHome(source: Source, { command, cwd, args }: ProcessPlan): boolean {
  const isAtHome = (path: Template | undefined): boolean => /^~([\\/:]|$)/.test(String(path?.[0]));
  if (source.type !== 'image') return isAtHome(command) || isAtHome(cwd);
  return args.some((arg, index) => args[index - 1]?.[0] === '-v' && isAtHome(arg));
}
