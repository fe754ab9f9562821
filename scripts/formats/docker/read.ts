import { compact, mapValues, valueAt } from '../../core/json.ts';
import { fileRules } from '../../documents/file-rules.ts';
import { type Document, finding } from '../../documents/finding.ts';
import { type Checked, checkShape } from '../../documents/shape.ts';
import { imageOf } from '../../model/launch/docker-run.ts';
import { parseTemplate } from '../../model/template.ts';
import type { ImageSource, Input, RemoteSource } from '../../model/types.generated.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import type { Reading, Translation } from '../adapter.ts';
import { domainOf } from '../category.ts';
import { Draft } from '../draft.ts';
import { readTools } from './tools.ts';
import type { DockerServer } from './types.generated.ts';
import { ValueReader } from './values.ts';

type Server = Checked<Partial<DockerServer>>;

/** The one server of a server.yaml. `tools` is the tools.json beside it. */
export function read(document: Document, tools?: Document): Reading {
  const name = valueAt(document.value, ['name']);
  const label = typeof name === 'string' ? name : 'the entry';
  const translate = (id: string): Translation => {
    const { checked, findings } = checkShape<Partial<DockerServer>>(document, 'docker', {
      lenient: true,
      partialDepth: 1,
    });
    const draft = new Draft(id, { document, path: [] }, findings);
    if (checked) readServer(checked, draft);
    const schemas = tools && readTools(tools, draft);
    return { ...draft.finish(), schemas };
  };
  return { foreignServers: [{ label, place: { document, path: [] }, translate }], findings: [] };
}

function readServer(server: Server, draft: Draft): void {
  const { value, at } = server;
  if (value.type === 'poci') {
    const message = `${value.name} is of type poci: a set of commands for Docker's gateway, not an MCP server`;
    draft.report(finding(formatRules.notAServer, at('type'), message));
    return;
  }
  const { about, meta, source = {} } = value;
  draft.describe(about?.title ?? draft.id, at('about', 'title'), about?.description, at('about', 'description'));
  draft.set('domain', domainOf(meta?.category), at('meta', 'category'));
  draft.set('tags', meta?.tags && [...new Set(meta.tags)], at('meta', 'tags'));
  draft.set('repository', source.project, at('source', 'project'));
  draft.set('icon', about?.icon, at('about', 'icon'));
  if (value.type === 'remote' && value.oauth?.length) draft.set('auth', { type: 'oauth' }, at('oauth'));
  draft.extend(server);
  const ofOtherType = value.type === 'remote' ? [['image'], ['run'], ['config', 'env']] : [['remote']];
  const unheld = [['longLived'], ['dynamic'], ['oauth'], ['tools'], ['meta', 'highlighted'], ['config', 'description']];
  for (const path of [...unheld, ...ofOtherType]) draft.drop(at(...path));
  for (const key of Object.keys(source)) if (key !== 'project') draft.drop(at('source', key));
  if (value.type === undefined) return;

  const read = new ValueReader(server, draft);
  const needed = value.type === 'remote' ? 'remote' : 'image';
  if (value[needed] === undefined && !server.lost()) {
    draft.report(finding(fileRules.missingField, at(), `the required field "${needed}" is missing`));
  }
  draft.source(at(needed), () =>
    value.type === 'remote' ? readRemote(server, read, draft) : readImage(server, read, draft),
  );
  read.reportUnused();
}

function readRemote({ value: { remote }, at }: Server, read: ValueReader, draft: Draft): RemoteSource | undefined {
  if (remote?.url === undefined) return undefined;
  const url = read.remoteValue(remote.url, at('remote', 'url'));
  draft.require(parseTemplate(url));
  const headers = mapValues(remote.headers ?? {}, (text, name) =>
    read.remoteValue(text, at('remote', 'headers', name)),
  );
  return { type: 'remote', url, transport: remote.transport_type === 'sse' ? 'sse' : undefined, headers };
}

function readImage({ value, at }: Server, read: ValueReader, draft: Draft): ImageSource | undefined {
  const { run = {}, config = {}, image } = value;
  const env = new Map<string, string>();
  for (const [index, { env: name }] of config.secrets?.entries() ?? []) {
    env.set(name, draft.value(read.secret(name) ?? [], at('config', 'secrets', index, 'env')));
  }
  for (const [index, { name, value: text, example, description }] of config.env?.entries() ?? []) {
    const stated: Input = compact({ description, example: example?.toString() });
    env.set(name, read.variable(name, text?.toString(), stated, at('config', 'env', index, 'value')));
  }
  for (const [name, text] of Object.entries(run.env ?? {})) {
    env.set(name, read.variable(name, String(text), {}, at('run', 'env', name)));
  }
  const volumes = run.volumes?.map((text, index) => read.volume(text, at('run', 'volumes', index)));
  const args = run.command?.map((text, index) => read.value(text, at('run', 'command', index)));
  const docker = compact({
    user: run.user && read.value(run.user, at('run', 'user')),
    networks: run.disableNetwork ? ['none'] : undefined,
    allow_hosts: run.allowHosts,
  });
  if (image === undefined) return undefined;
  return { type: 'image', image: imageOf(image) ?? image, args, env: Object.fromEntries(env), volumes, docker };
}
