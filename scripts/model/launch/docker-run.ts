import { compact } from '../../core/json.ts';
import type { Argument, DockerOptions, ImageSource } from '../types.generated.ts';
import { parseImage } from './image.ts';
import { isWord, type LauncherOption, splitOptions } from './launcher-options.ts';
import { parseVolume } from './volume.ts';

const IMPLIED = /^(-i|-it|-ti|--interactive|--rm)$/;
// Every other option of `docker run` takes a value.
const BARE =
  /^(-[ditPq]+|--(rm|init|interactive|tty|detach|privileged|read-only|no-healthcheck|oom-kill-disable|publish-all|quiet|sig-proxy|disable-content-trust|use-api-socket))$/;
// Flags with no value, then one that takes a value, then perhaps that value: -iv, -itv/a:/b, -e=A.
const SHORT_FLAGS = /^-([ditPq]*)([^ditPq-])=?(.*)$/s;

/** Whether the next word belongs to this option of `docker run`. */
export function dockerTakesValue(flag: string): boolean {
  const [, , , attached = ''] = SHORT_FLAGS.exec(flag) ?? [];
  return !BARE.test(flag) && attached === '';
}

/** An option with its last short flag taken apart from the others and from its value. */
export function spelledOut({ flag, value }: LauncherOption): { flag: string; value?: string; isInCluster: boolean } {
  const [, others, letter, attached] = SHORT_FLAGS.exec(flag) ?? [];
  if (letter === undefined) return { flag, value, isInCluster: false };
  return { flag: `-${letter}`, value: attached || value, isInCluster: others !== '' };
}

/** The arguments that follow `docker run`, less what the launch plan adds itself. */
export interface DockerRun {
  fields: Pick<ImageSource, 'volumes' | 'docker' | 'runtime_args'>;
  /** The container's variables. One with no value is passed on from docker's own environment. */
  env: Map<string, string | undefined>;
  /** The image, if it is there, and the container's arguments. */
  rest: Argument[];
}

/** `port` is the one that the launch plan publishes by itself. */
export function readDockerRun(list: readonly Argument[], port?: string): DockerRun | undefined {
  const split = splitOptions(list, dockerTakesValue);
  if (!split) return undefined;
  const env = new Map<string, string | undefined>();
  const docker: DockerOptions = {};
  const lists = { volumes: [] as string[], networks: [] as string[], add: [] as string[], drop: [] as string[] };

  /** Whether the option has found a field of its own. */
  const place = (option: LauncherOption): unknown => {
    const { flag, value, isInCluster } = spelledOut(option);
    if (isInCluster) return false;
    const isOn = value === undefined || value === 'true';
    if (IMPLIED.test(flag)) return isOn;
    if (flag === '--privileged') return isOn && Object.assign(docker, { privileged: true });
    if (!value) return false;
    switch (flag) {
      case '-e':
      case '--env': {
        const [, name, text] = /^([^=$]+)(?:=(.*))?$/s.exec(value) ?? [];
        return name !== undefined && env.set(name, text);
      }
      case '-v':
      case '--volume':
        return 'host' in parseVolume(value) && lists.volumes.push(value);
      case '--net':
      case '--network':
        return !value.includes('=') && lists.networks.push(value);
      case '--cap-add':
        return lists.add.push(value);
      case '--cap-drop':
        return lists.drop.push(value);
      case '-u':
      case '--user':
        return Object.assign(docker, { user: value });
      case '--entrypoint':
        return Object.assign(docker, { entrypoint: value });
      case '-p':
      case '--publish':
        return value.replace(/^127\.0\.0\.1:/, '') === `${port}:${port}`;
      default:
        return false;
    }
  };
  const others = split.options.filter((option) => !place(option)).map(({ written }) => written);
  const { volumes, networks, add, drop } = lists;
  const settings = compact({ ...docker, networks, capabilities: compact({ add, drop }) });
  return { fields: { volumes, docker: settings, runtime_args: others }, env, rest: split.rest };
}

/** An image as an entry names it, which for a lone word means with the tag that docker assumes. */
export function imageOf(word: Argument | undefined): string | undefined {
  return isWord(word) ? [word, `${word}:latest`].find(parseImage) : undefined;
}
