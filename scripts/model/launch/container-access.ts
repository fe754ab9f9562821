import type { Path } from '../../core/json.ts';
import { formatTemplate } from '../template.ts';
import type { Source } from '../types.generated.ts';
import { valuesOf } from './source-values.ts';
import { parseVolume } from './volume.ts';

/** Something of the host that a container is given. */
export interface Access {
  kind: 'mount' | 'privilege';
  /** From the source down to the setting. */
  path: Path;
  /** A mount as it is written, or a privilege in words. */
  text: string;
  /** The host side of a mount. */
  host?: string;
}

const HOST_NAMESPACES = /^--(net|network|pid|ipc|uts|userns|cgroupns)$/;

/** The mounts and privileges of a container, whether they are fields or options for docker. */
export function containerAccess(source: Source): Access[] {
  const isDockerCommand = source.type === 'command' && /(^|[\\/])(docker|podman)(\.exe)?$/.test(source.command);
  if (source.type !== 'image' && !isDockerCommand) return [];
  const found: Access[] = [];
  const privilege = (path: Path, text: string): void => {
    found.push({ kind: 'privilege', path, text });
  };
  const mount = (path: Path, text: string): void => {
    const volume = parseVolume(text);
    const host =
      'host' in volume
        ? formatTemplate(volume.host)
        : (/(?:^|,)(?:source|src)=([^,]*)/.exec(text)?.[1] ?? text.split(':')[0]);
    found.push({ kind: 'mount', path, text, host });
  };

  if (source.type === 'image') {
    const { volumes = [], docker = {} } = source;
    for (const [index, text] of volumes.entries()) mount(['volumes', index], text);
    if (docker.privileged) privilege(['docker', 'privileged'], 'privileged mode');
    for (const [index, name] of docker.capabilities?.add?.entries() ?? [])
      privilege(['docker', 'capabilities', 'add', index], `the capability ${name}`);
    const hostNetwork = docker.networks?.indexOf('host') ?? -1;
    if (hostNetwork >= 0) privilege(['docker', 'networks', hostNetwork], "the host's network");
    if (!source.runtime_args) return found;
  }

  const fields = isDockerCommand ? ['runtime_args', 'args'] : ['runtime_args'];
  const words = valuesOf(source).filter(({ path }) => fields.includes(String(path[0])) && path.at(-1) !== 'when');
  for (const [index, { path, text }] of words.entries()) {
    const [, flag = '', attached] = /^(--[\w-]+|-v)=?(.+)?$/s.exec(text) ?? [];
    const value = attached ?? words[index + 1]?.text ?? '';
    if (flag === '-v' || flag === '--volume' || flag === '--mount') mount(path, value);
    else if (flag === '--privileged' && attached !== 'false') privilege(path, 'privileged mode');
    else if (flag === '--cap-add') privilege(path, `the capability ${value}`);
    else if (flag === '--device') privilege(path, `the device ${value}`);
    else if (flag === '--volumes-from') privilege(path, `the volumes of ${value}`);
    else if (flag === '--use-api-socket') privilege(path, 'the Docker socket');
    else if (flag === '--security-opt' && /unconfined|disable/.test(value))
      privilege(path, `the security option ${value}`);
    else if (HOST_NAMESPACES.test(flag) && value === 'host')
      privilege(path, flag.startsWith('--net') ? "the host's network" : `the host's ${flag.slice(2)} namespace`);
  }
  return found;
}
