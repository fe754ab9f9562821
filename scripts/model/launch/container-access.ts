import type { Path } from '../../core/json.ts';
import { formatTemplate } from '../template.ts';
import type { ImageSource, Source } from '../types.generated.ts';
import { type Invocation, invocationOf, type PlacedOption } from './invocation.ts';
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
  /** It is given in a roundabout way, such as -iv for -i -v. */
  isIndirect?: boolean;
}

const HOST_NAMESPACES = /^--(net|network|pid|ipc|uts|userns|cgroupns)$/;

/** The mounts and privileges of a container, whether they are fields or options for docker. */
export function containerAccess(source: Source): Access[] {
  return accessOf(source, invocationOf(source, valuesOf(source)));
}

/** The same, for a source whose launcher's arguments have been read already. */
export function accessOf(source: Source, invocation: Invocation | undefined): Access[] {
  const ofFields = source.type === 'image' ? accessOfFields(source) : [];
  if (invocation?.launcher !== 'image') return ofFields;
  return [...ofFields, ...invocation.options.flatMap((option) => accessOfOption(option) ?? [])];
}

function privilege(path: Path, text: string): Access {
  return { kind: 'privilege', path, text };
}

function mount(path: Path, text: string): Access {
  const volume = parseVolume(text);
  if ('host' in volume) return { kind: 'mount', path, text, host: formatTemplate(volume.host) };
  const [, source] = /(?:^|,)(?:source|src)=([^,]*)/.exec(text) ?? [];
  // Docker takes these keys in any case and in quotes, and a volume's driver binds the folder that is its device.
  const [, device] = /(?:^|,)"?volume-opt=device=(\/[^,"]*)/i.exec(text) ?? [];
  const other = device ?? source ?? /(?:^|,)"?(?:source|src)=([^,"]*)/i.exec(text)?.[1];
  return { kind: 'mount', path, text, host: other ?? text.split(':')[0], isIndirect: other !== source };
}

function accessOfFields({ volumes = [], docker }: ImageSource): Access[] {
  const found = volumes.map((text, index) => mount(['volumes', index], text));
  if (!docker) return found;
  if (docker.privileged) found.push(privilege(['docker', 'privileged'], 'privileged mode'));
  for (const [index, name] of docker.capabilities?.add?.entries() ?? []) {
    found.push(privilege(['docker', 'capabilities', 'add', index], `the capability ${name}`));
  }
  const hostNetwork = docker.networks?.indexOf('host') ?? -1;
  if (hostNetwork >= 0) found.push(privilege(['docker', 'networks', hostNetwork], "the host's network"));
  return found;
}

function accessOfOption({ flag, value = '', path, isInCluster }: PlacedOption): Access | undefined {
  if (flag === '-v' || flag === '--volume' || flag === '--mount') {
    const access = mount(path, value);
    return { ...access, isIndirect: access.isIndirect || isInCluster };
  }
  if (flag === '--privileged' && value !== 'false') return privilege(path, 'privileged mode');
  if (flag === '--cap-add') return privilege(path, `the capability ${value}`);
  if (flag === '--device') return privilege(path, `the device ${value}`);
  if (flag === '--volumes-from') return privilege(path, `the volumes of ${value}`);
  if (flag === '--use-api-socket') return privilege(path, 'the Docker socket');
  if (flag === '--security-opt' && /unconfined|disable/.test(value)) {
    return privilege(path, `the security option ${value}`);
  }
  if (!HOST_NAMESPACES.test(flag) || !/^host$|(^|,)name=host(,|$)/.test(value)) return undefined;
  const text = flag.startsWith('--net') ? "the host's network" : `the host's ${flag.slice(2)} namespace`;
  return { ...privilege(path, text), isIndirect: value !== 'host' };
}
