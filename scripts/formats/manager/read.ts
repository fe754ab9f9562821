import { asList, compact, isObject, mapValues, type Path } from '../../core/json.ts';
import { listOf } from '../../core/words.ts';
import { fileRules } from '../../documents/file-rules.ts';
import { type Document, type Finding, finding, keyOf, type Place } from '../../documents/finding.ts';
import { type Checked, checkShape, partOf } from '../../documents/shape.ts';
import { guessTransport } from '../../model/launch/transport.ts';
import { formatVolume } from '../../model/launch/volume.ts';
import { type Entry, normalPath, type ServerRecord } from '../../model/registry.ts';
import { formatTemplate, inputsOf } from '../../model/template.ts';
import type { ImageSource, Input, Platform, Source } from '../../model/types.generated.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import { isCredentialName } from '../../secrets/names.ts';
import { Origins } from '../origins.ts';
import { dropOldFields } from './old-fields.ts';
import type { BuiltImage, ManagerFile, ManagerServer, PulledImage } from './types.generated.ts';
import { readVolume } from './volume.ts';

type Global = NonNullable<ManagerFile['global']>;
type ImageFields = Partial<Omit<BuiltImage, 'type'>> & { type?: (BuiltImage | PulledImage)['type'] };

/** The servers of a manager file, in the current or the older format. `servers` is absent when none could be read. */
export function readManager(saved: Document): { servers?: ServerRecord[]; findings: Finding[] } {
  const findings: Finding[] = [];
  const document = { ...saved };
  if (isObject(saved.value) && isObject(saved.value.servers)) {
    const servers = mapValues(saved.value.servers, (value, id) => {
      const { server, dropped } = dropOldFields(value);
      if (dropped.length > 0) {
        const message = `${id} has fields of the older format, which are ignored: ${listOf(dropped)}`;
        findings.push(
          finding(formatRules.oldFields, { document, path: ['servers', id] }, message, { hint: 'remove them' }),
        );
      }
      return server;
    });
    document.value = { ...saved.value, servers };
  }

  const shape = checkShape<Partial<ManagerFile>>(document, 'manager', { lenient: true, partialDepth: 2 });
  const file = shape.checked;
  const servers =
    file?.value.servers &&
    Object.keys(file.value.servers).map((id) => readServer(id, partOf(file, 'servers', id), file, findings));
  return { servers, findings: [...shape.findings.map(withLenientRef), ...findings] };
}

/** The first release let any `ref` pass with a warning, so a bad one still stops nothing. */
function withLenientRef(found: Finding): Finding {
  const isRef = found.place.path.slice(-2).join('.') === 'source.ref';
  return isRef ? { ...found, severity: 'warning' } : found;
}

function readServer(
  id: string,
  server: Checked<Partial<ManagerServer>>,
  file: Checked<Partial<ManagerFile>>,
  findings: Finding[],
): ServerRecord {
  const { value } = server;
  const global: Global = file.value.global ?? {};
  const origins = new Origins(server.at());
  origins.note(['domain'], server.at('category'));
  const inputs = new Map<string, Input>();
  const declare = (name: string, place: Place): void => {
    if (inputs.has(name)) return;
    inputs.set(name, isCredentialName(name) ? { secret: true } : {});
    origins.note(['inputs', name], place);
  };

  const variables = value.environment_variables ?? [];
  for (const [index, name] of variables.entries()) declare(name, server.at('environment_variables', index));
  const volumes = (value.volumes ?? []).flatMap((text, index) => {
    const place = server.at('volumes', index);
    const volume = readVolume(text);
    if ('problem' in volume) {
      findings.push(
        finding(fileRules.invalidValue, place, `"${text}" is not a valid volume`, { hint: volume.problem }),
      );
      return [];
    }
    for (const name of inputsOf([...volume.host, ...volume.container])) declare(name, place);
    return [{ text: formatVolume(volume), place }];
  });

  const sources: Source[] = [];
  const addImage = (fields: ImageFields, placeOf: (field: string) => Place, architecture?: Platform): void => {
    const base = ['sources', sources.length];
    origins.note(base, placeOf('type'));
    origins.note([...base, 'image'], placeOf('image'));
    origins.note([...base, 'build'], placeOf('repository'));
    if (fields.ref !== undefined) origins.note([...base, 'build', 'ref'], placeOf('ref'));
    origins.note([...base, 'docker'], server.at('docker'));
    if (value.networks) origins.note([...base, 'docker', 'networks'], server.at('networks'));
    if (global.build_directory) origins.note([...base, 'build', 'directory'], file.at('global', 'build_directory'));
    for (const [index, { place }] of volumes.entries()) origins.note([...base, 'volumes', index], place);
    if (fields.type === 'build' && fields.repository === undefined) {
      findings.push(finding(fileRules.missingField, placeOf('type'), 'the required field "repository" is missing'));
    }
    const env = Object.fromEntries(variables.map((name) => [name, formatTemplate([{ input: name }])]));
    sources.push(
      compact({
        ...imageSource(id, fields, value, global),
        architecture,
        env,
        volumes: volumes.map(({ text }) => text),
      }),
    );
  };

  const { source } = value;
  if (source?.type === 'remote') {
    origins.note(['sources', 0], server.at('source'));
    const transport = guessTransport(source.url);
    sources.push(compact({ type: 'remote', url: formatTemplate([source.url]), transport }));
  } else if (source) {
    const platforms = Object.entries(value.platforms ?? {});
    for (const [platform, { source: own }] of platforms) {
      const placeOf = (field: string): Place =>
        field in own ? server.at('platforms', platform, 'source', field) : server.at('source', field);
      addImage({ ...source, ...own }, placeOf, platform.replace('/', '-') as Platform);
    }
    // The plain source serves any CPU that `platforms` leaves out.
    if (new Set(platforms.map(([platform]) => platform.split('/')[1])).size < 2)
      addImage(source, (field) => server.at('source', field));
  }

  const entry: Entry = compact({
    name: value.name,
    description: value.description?.trim(),
    domain: value.category,
    inputs: Object.fromEntries(inputs),
    sources,
    health_test: value.health_test,
    startup_timeout: value.startup_timeout ?? global.default_timeout,
    dependencies: value.dependencies,
    startup_order: value.startup_order,
    capabilities: Array.isArray(value.capabilities) ? undefined : value.capabilities,
    ...Object.fromEntries(Object.entries(value).filter(([key]) => key.startsWith('x-'))),
  });
  const isPartial = !source || server.lost() || volumes.length < (value.volumes ?? []).length;
  const lost = (...path: Path): boolean => isPartial && path[0] !== 'inputs';
  return { id, idPlace: keyOf(server.at()), value: entry, at: origins.at, lost };
}

function imageSource(id: string, fields: ImageFields, server: Partial<ManagerServer>, global: Global): ImageSource {
  const { docker = {} } = server;
  const literals = (words: string | string[] | undefined): string[] =>
    asList(words).map((word) => formatTemplate([word]));
  const cmd = docker.cmd ?? fields.cmd ?? server.cmd;
  const entrypoint = literals(docker.entrypoint ?? fields.entrypoint ?? server.entrypoint);
  const { repository, ref, build_context: context, dockerfile } = fields;
  const directory = global.build_directory && normalPath(`${global.build_directory}/${id}`);
  return {
    type: 'image',
    image: fields.image ?? '',
    build:
      fields.type === 'build' && repository ? compact({ repository, ref, context, dockerfile, directory }) : undefined,
    args: literals(typeof cmd === 'string' ? cmd.trim().split(/\s+/) : cmd),
    docker: compact({
      entrypoint: entrypoint.length === 1 ? entrypoint[0] : entrypoint,
      networks: literals(docker.networks ?? server.networks ?? global.network_name),
      privileged: docker.privileged,
      capabilities: docker.capabilities,
    }),
  };
}
