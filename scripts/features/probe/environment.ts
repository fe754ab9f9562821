import { DEFAULT_INHERITED_ENV_VARS } from '@modelcontextprotocol/client/stdio';
import type { Environment } from '../../runtime/process/start.ts';
import { mayBeCredentialName } from '../../secrets/names.ts';

const FOR_LAUNCHERS = [
  ...DEFAULT_INHERITED_ENV_VARS.map((name) => name.replace(/[()]/g, '\\$&')),
  'TMPDIR|TMP|LANG|LC_ALL|TZ|XDG_(CACHE|CONFIG|DATA)_HOME|XDG_RUNTIME_DIR|ROSTER_HOME',
  '(HTTPS?|ALL|NO)_PROXY|NODE_USE_ENV_PROXY',
  'NODE_EXTRA_CA_CERTS|NODE_USE_SYSTEM_CA|SSL_CERT_(FILE|DIR)|(REQUESTS|CURL)_CA_BUNDLE|GIT_SSL_CAINFO',
  'NPM_CONFIG_.+|VOLTA_HOME|ASDF_(DATA_)?DIR',
  'UV_.+|CARGO_HOME|RUSTUP_(HOME|TOOLCHAIN)|DOTNET_ROOT|DOCKER_(HOST|CONTEXT|CONFIG|CERT_PATH|TLS_VERIFY)',
];
const ALLOWED = new RegExp(`^(${FOR_LAUNCHERS.join('|')})$`, 'i');

/** The part of an environment that a stranger's code may see: what launchers need to find and fetch it. */
export function launcherEnvironment(env: Environment): Environment {
  // The server inherits whatever its launcher gets, so a launcher's own credentials are withheld.
  const passed = Object.entries(env).filter(([name]) => ALLOWED.test(name) && !mayBeCredentialName(name));
  return Object.fromEntries(passed);
}
