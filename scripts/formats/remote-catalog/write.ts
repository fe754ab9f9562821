import { compact, formatJson, mapValues, own } from '../../core/json.ts';
import { planLaunch } from '../../model/launch/plan.ts';
import { inputsOf } from '../../model/template.ts';
import type { Catalog, CatalogServer, Source } from '../../model/types.generated.ts';
import type { Written } from '../adapter.ts';
import { type ExportJob, type ExportOutput, oneDocument } from '../export-job.ts';
import { Inexpressible, type Lose, loseOtherFields, writeServers, writeSources } from '../losses.ts';
import { loseSettledInputs, spellReferences } from '../plan-text.ts';
import type { RemoteCatalog, RemoteServer } from './types.generated.ts';

const HELD = ['name', 'description', 'domain', 'tags', 'icon', 'homepage', 'auth'];

/** A remote catalog of the servers that have a streamable-http source. */
export function toRemoteCatalog(catalog: Catalog, servers: readonly CatalogServer[]): Written<RemoteCatalog> {
  const { document, leftOut, losses } = writeServers(servers, (server, lose) => {
    loseOtherFields(server, HELD, lose);
    return writeSources(server, lose, (source, loseOfSource) => toServer(server, source, loseOfSource), { limit: 1 });
  });
  const list = document.flatMap(([, written]) => written);
  const head = { source: catalog.name, source_url: '', schema_version: 3 };
  const filter = 'type=remote AND remote.transport_type=streamable-http';
  return { document: { ...head, filter, count: list.length, servers: list }, leftOut, losses };
}

function toServer(server: CatalogServer, source: Source, lose: Lose): RemoteServer {
  if (source.type !== 'remote' || source.transport === 'sse') {
    throw new Inexpressible('the format holds only streamable-http remotes');
  }
  const plan = planLaunch(server, source);
  if (inputsOf(plan.url).length > 0)
    throw new Inexpressible('its address needs an input, and only headers can use one');
  const url = spellReferences(plan.url);
  if (/\s/.test(url)) throw new Inexpressible('the format takes no white space in an address');
  loseSettledInputs(server, source, plan.inputs, lose);

  const secrets = plan.inputs.map((env) => {
    const { example } = own(server.inputs, env) ?? {};
    return compact({ name: `${server.id}.${env.toLowerCase()}`, env, example });
  });
  const { type: stated, ...oauth } = server.auth ?? {};
  const withoutOauth = secrets.length > 0 ? 'api_key' : 'none';
  const type = stated === 'oauth' ? 'oauth' : withoutOauth;
  if (type === 'none' && stated !== 'none') lose(`its auth is ${stated ?? 'not stated'}, and is written as none`);
  for (const field of Object.keys(oauth)) lose(`there is no place for "auth.${field}"`);
  return compact({
    id: server.id,
    title: server.name,
    description: server.description,
    url,
    transport: 'streamable-http',
    category: server.domain ?? undefined,
    tags: server.tags,
    icon: server.icon,
    readme: server.homepage,
    headers: mapValues(plan.headers, spellReferences),
    auth: compact({ type, secrets }),
  });
}

export function exportRemoteCatalog(job: ExportJob): ExportOutput {
  return oneDocument(job, 'servers.json', toRemoteCatalog(job.catalog, job.servers), formatJson);
}
