import { join } from 'node:path';
import { asList, own } from '../../core/json.ts';
import { listOf } from '../../core/words.ts';
import { literalOf, type Template, templateOf } from '../template.ts';
import type { ImageSource } from '../types.generated.ts';
import type { Binding } from './binding.ts';
import type { LauncherParts, PlanOptions, SetupStep } from './plan.ts';
import { parseVolume, type Volume } from './volume.ts';

// The docker client reads these itself, so the container's values must not be put in its environment.
const CLIENT_VARIABLE =
  /^(PATH|HOME|(LD|DYLD)_\w+|DOCKER_(HOST|CONTEXT|CONFIG|CERT_PATH|TLS|TLS_VERIFY|API_VERSION|DEFAULT_PLATFORM))$/i;
// Not one of Docker's own, and not a form such as container:NAME.
const CUSTOM_NETWORK = /^(?!(none|host|bridge|default)$)[A-Za-z0-9][\w.-]*$/;

interface Filled {
  runtimeArgs: Template[];
  args: Template[];
  env: Record<string, Template>;
}

export function containerLaunch(
  source: ImageSource,
  bind: Binding,
  filled: Filled,
  options: PlanOptions,
): LauncherParts {
  const { docker = {}, build } = source;
  const each = (texts: string | string[] | undefined): Template[] => bind.arguments(asList(texts));
  const flagged = (flag: string, values: Template[]): Template[] => values.flatMap((value) => [[flag], value]);
  const isInline = (name: string): boolean =>
    CLIENT_VARIABLE.test(name) && !bind.usesSecret(own(source.env, name) ?? '');

  const variables = Object.entries(filled.env).map(([name, value]) =>
    isInline(name) ? templateOf(`${name}=`, ...value) : [name],
  );
  const networks = each(docker.networks);
  const networkNames = networks.map(literalOf).filter((name) => name !== undefined);
  const [entrypoint, ...entryArgs] = bind.arguments([[...asList(docker.entrypoint)]]);
  const args: Template[] = [
    ['run'],
    ['-i'],
    ['--rm'],
    ...flagged('-e', variables),
    ...flagged('-v', mounts(source, bind, options.home)),
    ...flagged('--network', networks),
    ...flagged('-p', networkNames.includes('host') ? [] : publishedPort(source, bind)),
    ...flagged('--user', each(docker.user)),
    ...(docker.privileged ? [['--privileged']] : []),
    ...flagged('--cap-add', each(docker.capabilities?.add)),
    ...flagged('--cap-drop', each(docker.capabilities?.drop)),
    ...flagged('--entrypoint', entrypoint ? [entrypoint] : []),
    ...filled.runtimeArgs,
    [source.image],
    ...entryArgs,
    ...filled.args,
  ];

  const setup: SetupStep[] = [];
  if (build) {
    const { repository, ref, context = '.', dockerfile = 'Dockerfile' } = build;
    const directory = build.directory && options.root ? join(options.root, build.directory) : undefined;
    setup.push({ type: 'build-image', image: source.image, repository, ref, context, dockerfile, directory });
  }
  for (const name of networkNames) if (CUSTOM_NETWORK.test(name)) setup.push({ type: 'create-network', name });

  const hosts = docker.allow_hosts ?? [];
  const notices =
    hosts.length > 0
      ? [`plain Docker cannot enforce allow_hosts, so the container is not held to ${listOf(hosts)}`]
      : [];
  const env = Object.fromEntries(Object.entries(filled.env).filter(([name]) => !isInline(name)));
  return { command: ['docker'], args, env, setup, notices };
}

function mounts(source: ImageSource, bind: Binding, home: string | undefined): Template[] {
  // No shell stands between a client and docker to expand "~".
  const fromHome = ([first = '', ...rest]: Template): Template =>
    home !== undefined && typeof first === 'string' && /^~([\\/]|$)/.test(first)
      ? [home + first.slice(1), ...rest]
      : [first, ...rest];
  return (source.volumes ?? []).flatMap((text) => {
    const { host, container, mode } = parseVolume(text) as Volume;
    return bind
      .repeat([host, container])
      .map(([from = [], to = []]) => templateOf(...fromHome(from), ':', ...fromHome(to), mode ? `:${mode}` : ''));
  });
}

function publishedPort({ endpoint }: ImageSource, bind: Binding): Template[] {
  const [, scheme, host, port] = /^(https?):\/\/(\[::1\]|[^:/?#]+)(?::([^/?#]+))?/i.exec(endpoint ?? '') ?? [];
  if (host === undefined) return [];
  const number = bind.value(port ?? (scheme === 'https' ? '443' : '80')) ?? [];
  return [templateOf(host.toLowerCase() === 'localhost' ? '127.0.0.1' : host, ':', ...number, ':', ...number)];
}
