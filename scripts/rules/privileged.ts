import { posix } from 'node:path';
import { accessOf } from '../model/launch/container-access.ts';
import type { Source } from '../model/types.generated.ts';
import type { Rule } from './rule.ts';

const SENSITIVE_HOST =
  /^(\/|~\/?|\/(etc|proc|sys|dev|root|home|Users|run|var\/run)\/?|.*\/(docker|podman|containerd)\.sock)$/;
/** The same by other names: a folder that holds Docker's socket or data, one user's home, a drive. */
const SENSITIVE_ALIAS =
  /^(\/var|\/var\/lib(\/docker)?|\/private(\/etc|\/var(\/run)?)?|(\/var)?\/run\/(docker|podman|containerd|user(\/\d+)?)|\/(home|Users)\/(?!Shared$)[^/]+|[A-Za-z]:(\/Users(\/[^/]+)?)?)$/;

/** Whether a path is sensitive once `.`, `..` and doubled separators are worked out. */
function leadsToSensitive(host: string): boolean {
  // An input is supplied by the variable of its name. Any user's name will do for the home folder.
  const path = host.replaceAll('\\', '/').replace(/^(~|\$\{(HOME|USERPROFILE|userHome)\})(?=\/|$)/, '/home/user');
  const normal = posix.normalize(path).replace(/(?<=.)\/$/, '');
  return SENSITIVE_HOST.test(normal) || SENSITIVE_ALIAS.test(normal);
}

/** Whether docker is what the source starts, with no shell or the like in between. */
function isPlainlyDocker(source: Source): boolean {
  return (
    source.type === 'image' || (source.type === 'command' && /(^|[\\/])(docker|podman)(\.exe)?$/.test(source.command))
  );
}

export const privileged: Rule = {
  id: 'privileged',
  severity: 'warning',
  summary:
    "A container gets privileged mode, added capabilities, a device, a host namespace, the Docker socket, or the host's root, system or home folder. `runtime_args` and a `docker run` command count too.",
  launch({ value, invocation }, report) {
    for (const { kind, path, text, host = '', isIndirect } of accessOf(value, invocation)) {
      const isPlainlySensitive = kind === 'privilege' || SENSITIVE_HOST.test(host);
      if (!isPlainlySensitive && !leadsToSensitive(host)) continue;
      const isPlain = isPlainlySensitive && !isIndirect && isPlainlyDocker(value);
      report(path, `the container gets ${kind === 'mount' ? `the host's ${host}` : text}`, {
        hint: 'remove it if the server can do without; otherwise make sure the safety level reflects it',
        validateOnly: isPlain ? undefined : true,
      });
    }
  },
};
