import { isDeepStrictEqual } from 'node:util';
import { asList, compact, own } from '../../core/json.ts';
import { formatYaml } from '../../documents/yaml-text.ts';
import { DEFAULT_STARTUP_TIMEOUT } from '../../model/catalog.ts';
import { planLaunch } from '../../model/launch/plan.ts';
import { inputsUsedBy, isRequired } from '../../model/launch/source-values.ts';
import { parseVolume, type Volume } from '../../model/launch/volume.ts';
import { formatTemplate, isInputName, literalOf } from '../../model/template.ts';
import type { CatalogServer, ImageSource, Source } from '../../model/types.generated.ts';
import type { Written } from '../adapter.ts';
import { type ExportJob, type ExportOutput, oneDocument } from '../export-job.ts';
import { Inexpressible, type Lose, loseOtherFields, writeServers, writeSources } from '../losses.ts';
import type { BuiltImage, ManagerFile, ManagerServer, PulledImage } from './types.generated.ts';
import { readVolume } from './volume.ts';

const HELD = [
  'name',
  'description',
  'domain',
  'health_test',
  'startup_timeout',
  'dependencies',
  'startup_order',
  'capabilities',
];

/** What a server's images have in common in this format. */
type Settings = Pick<ManagerServer, 'environment_variables' | 'volumes' | 'docker'>;

/** A manager file of the servers that have an image. */
function toManager(servers: readonly CatalogServer[]): Written<ManagerFile> {
  const written = writeServers(servers, toServer);
  return { ...written, document: { servers: Object.fromEntries(written.document) } };
}

function toServer(server: CatalogServer, lose: Lose): ManagerServer {
  let shared: Settings | undefined;
  let fitsAll = false;
  const images = writeSources(server, lose, (source, loseOfSource) => {
    if (source.type !== 'image') throw new Inexpressible('the format holds only images');
    if (source.endpoint !== undefined) throw new Inexpressible('the format holds only servers that speak on stdio');
    const settings = settingsOf(server, source, loseOfSource);
    if (fitsAll || (shared && !isDeepStrictEqual(shared, settings))) {
      throw new Inexpressible("a server's images can differ only by platform");
    }
    shared = settings;
    fitsAll = source.architecture === undefined;
    return { platforms: asList(source.architecture), source: imageOf(source, loseOfSource) };
  });
  const platforms = new Map<string, { source: PulledImage | BuiltImage }>();
  for (const { source, platforms: names } of images) {
    for (const name of names.map((platform) => platform.replace('-', '/')))
      if (!platforms.has(name)) platforms.set(name, { source });
  }
  const cpus = new Set([...platforms.keys()].map((name) => name.split('/')[1]));
  if (!fitsAll && cpus.size < 2) lose('its image is offered for every CPU, since the format always has a plain source');

  loseOtherFields(server, HELD, lose);
  const category = server.domain?.replace(/[^a-z_]/g, '') || 'other';
  if (category !== server.domain) lose(`its category is written as ${category}`);
  return compact({
    name: server.name,
    description: server.description,
    category,
    source: (fitsAll ? images.at(-1) : images[0])?.source as ManagerServer['source'],
    platforms: Object.fromEntries(platforms),
    ...shared,
    startup_timeout: server.startup_timeout === DEFAULT_STARTUP_TIMEOUT ? undefined : server.startup_timeout,
    health_test: server.health_test,
    dependencies: server.dependencies,
    startup_order: server.startup_order,
    capabilities: server.capabilities,
  });
}

function imageOf({ image, build }: ImageSource, lose: Lose): PulledImage | BuiltImage {
  if (!build) return { type: 'registry', image };
  const { repository, context, dockerfile, ref, directory } = build;
  if (directory !== undefined) lose('its build directory is left out');
  const own = compact({
    ref,
    build_context: context,
    dockerfile: dockerfile === 'Dockerfile' ? undefined : dockerfile,
  });
  return { type: 'build', repository, image, ...own };
}

function settingsOf(server: CatalogServer, source: ImageSource, lose: Lose): Settings {
  const { docker = {}, env = {} } = source;
  for (const field of ['user', 'allow_hosts'] as const)
    if (docker[field]) lose(`there is no place for "docker.${field}"`);
  if (source.runtime_args) lose('there is no place for "runtime_args"');

  const variables = Object.entries(env).flatMap(([name, text]) => {
    if (!isInputName(name)) lose(`the variable ${name} is left out, because its name is not in capitals`);
    else if (text !== formatTemplate([{ input: name }])) lose(`the value of ${name} is left to the user`);
    return isInputName(name) ? [name] : [];
  });
  const volumes = (source.volumes ?? []).flatMap((text) => {
    const written = text.replace(/^\$\{(\w{2,})\}:/, '$1:');
    if (isDeepStrictEqual(readVolume(written), parseVolume(text) as Volume)) return [written];
    lose(`the volume ${text} is left out, because the format takes only paths and variables`);
    return [];
  });
  for (const name of inputsUsedBy({ type: 'image', image: '', env, volumes: source.volumes })) {
    const input = own(server.inputs, name);
    if (!isRequired(input) || input?.multiple) lose(`the input ${name} becomes one required value`);
    if (input?.description ?? input?.choices) lose('there is no place for the descriptions and choices of inputs');
  }

  const fixed = (list: ImageSource['args']): string[] => fixedWords(server, list, lose);
  const settings = compact({
    entrypoint: fixed([[...asList(docker.entrypoint)]]),
    cmd: fixed(source.args),
    networks: fixed(docker.networks),
    privileged: docker.privileged,
    capabilities: compact({ add: fixed(docker.capabilities?.add), drop: fixed(docker.capabilities?.drop) }),
  });
  return compact({ environment_variables: variables, volumes, docker: settings });
}

/** Arguments with defaults filled in and optional ones left out, since the format has no references there. */
function fixedWords(server: CatalogServer, args: ImageSource['args'], lose: Lose): string[] {
  const source: Source = { type: 'command', command: 'image', args };
  const plan = planLaunch(server, source, { platform: 'linux-amd64' });
  if (plan.inputs.length > 0)
    throw new Inexpressible(`the format cannot pass the input ${plan.inputs[0]} as an argument`);
  for (const name of inputsUsedBy(source)) lose(`the input ${name} is fixed at its default, or left out`);
  return plan.kind === 'process' ? plan.args.map((word) => literalOf(word) ?? '') : [];
}

export function exportManager(job: ExportJob): ExportOutput {
  return oneDocument(job, 'mcp_server_registry.yml', toManager(job.servers), formatYaml);
}
