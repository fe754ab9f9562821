import { containerAccess } from '../model/launch/container-access.ts';
import type { Rule } from './rule.ts';

const SENSITIVE_HOST =
  /^(\/|~\/?|\/(etc|proc|sys|dev|root|home|Users|run|var\/run)\/?|.*\/(docker|podman|containerd)\.sock)$/;

export const privileged: Rule = {
  id: 'privileged',
  severity: 'warning',
  summary:
    "A container gets privileged mode, added capabilities, a device, a host namespace, the Docker socket, or the host's root, system or home folder. `runtime_args` count too.",
  source({ value, at }, report) {
    for (const { kind, path, text, host = '' } of containerAccess(value)) {
      if (kind === 'mount' && !SENSITIVE_HOST.test(host)) continue;
      report(at(...path), `the container gets ${kind === 'mount' ? `the host's ${host}` : text}`, {
        hint: 'remove it if the server can do without; otherwise make sure the safety level reflects it',
      });
    }
  },
};
