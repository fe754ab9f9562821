import { mapValues, type Path, valueAt } from '../../core/json.ts';
import { didYouMean } from '../../core/suggest.ts';
import { countOf } from '../../core/words.ts';
import { fileRules } from '../../documents/file-rules.ts';
import { type Document, type Finding, finding } from '../../documents/finding.ts';
import { type Checked, checkShape, partOf } from '../../documents/shape.ts';
import type { ServerRecord } from '../../model/registry.ts';
import { toServerId } from '../../model/server-id.ts';
import type { Reference } from '../../model/template.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import type { ForeignServer, Reading, Translation } from '../adapter.ts';
import { domainOf } from '../category.ts';
import { Draft } from '../draft.ts';
import { findingsByServer } from '../findings-by-server.ts';
import { variableName } from '../inputs.ts';
import { readPlaceholders } from '../placeholders.ts';
import type { RemoteCatalog, RemoteServer } from './types.generated.ts';

const VARIABLE = /\$\{(?:env\.)?([^{}]*)\}/g;

/** The servers of a remote catalog, less those that have errors. `servers` is absent when none could be read. */
export function readRemoteCatalog(document: Document): { servers?: ServerRecord[]; findings: Finding[] } {
  const { foreignServers, findings } = read(document);
  const translations = foreignServers?.map((listing) => listing.translate(toServerId(listing.label)));
  return {
    servers: translations?.filter(({ refusals }) => refusals.length === 0).map(({ server }) => server),
    findings: [...findings, ...(translations ?? []).flatMap((translation) => translation.findings)],
  };
}

export function read(document: Document): Reading {
  const shape = checkShape<Partial<RemoteCatalog>>(document, 'remote-catalog', { lenient: true, partialDepth: 2 });
  const { of, rest: findings } = findingsByServer(shape.findings, ['servers']);
  const file = shape.checked;
  if (!file?.value.servers) return { findings: shape.findings };

  const listed = valueAt(document.value, ['servers']) as unknown[];
  const { count = listed.length } = file.value;
  if (count !== listed.length) {
    const message = `"count" is ${count}, but the list has ${countOf(listed.length, 'server')}`;
    const more = { hint: `write ${listed.length}, or check that no server was lost` };
    findings.push(finding(formatRules.countMismatch, file.at('count'), message, more));
  }
  const usable = new Map(file.value.servers.map((_, index) => [file.at('servers', index).path[1], index]));
  const foreignServers = listed.map((_, position): ForeignServer => {
    const place = { document, path: ['servers', position] };
    const index = usable.get(position);
    const server = index === undefined ? undefined : partOf<Partial<RemoteServer>>(file, 'servers', index);
    const translate = (id: string): Translation => {
      const draft = new Draft(id, place, of(position));
      if (server) readServer(server, draft);
      return draft.finish();
    };
    return { label: server?.value.id ?? `server ${position + 1}`, place, translate };
  });
  return { foreignServers, findings };
}

function readServer(server: Checked<Partial<RemoteServer>>, draft: Draft): void {
  const { value, at } = server;
  draft.describe(value.title ?? draft.id, at('title'), value.description, at('description'));
  draft.set('domain', domainOf(value.category), at('category'));
  draft.set('tags', value.tags, at('tags'));
  draft.set('icon', value.icon, at('icon'));
  draft.set('homepage', value.readme, at('readme'));
  draft.set('auth', value.auth && { type: value.auth.type }, at('auth'));
  draft.drop(at('auth', 'providers'));
  draft.extend(server);

  const { type, secrets = [], providers = [] } = value.auth ?? {};
  if (type === 'api_key' && secrets.length === 0 && !server.lost('auth')) {
    const hint = 'list each as { "name": …, "env": … }';
    draft.report(finding(fileRules.missingField, at('auth'), 'the auth type api_key needs "secrets"', { hint }));
  }
  if (type === 'none' && secrets.length + providers.length > 0) {
    const message = 'the auth type is none, but credentials are listed';
    draft.report(finding(formatRules.nonstandard, at('auth', 'type'), message, { hint: 'use api_key or oauth' }));
  }

  const declared = new Map<string, Reference>();
  for (const [index, { env, example, description }] of secrets.entries()) {
    const place = at('auth', 'secrets', index, 'env');
    declared.set(env, draft.declare(variableName(draft.id, env), { secret: true, description, example }, place));
    draft.drop(at('auth', 'secrets', index, 'name'));
  }
  const used = new Set<string>();
  const withSecrets = (text: string, ...path: Path): string => {
    const parts = readPlaceholders(text, VARIABLE, ([whole, name = '']) => {
      used.add(name);
      const reference = declared.get(name);
      if (reference) return [reference];
      if (providers.some(({ env }) => env === name)) {
        return [draft.declare(variableName(draft.id, name), { secret: true }, at(...path))];
      }
      if (server.lost('auth')) return [whole];
      const hint = didYouMean(name, declared.keys()) ?? 'declare it under "auth.secrets"';
      draft.report(finding(formatRules.unknownPlaceholder, at(...path), `${whole} names no declared secret`, { hint }));
      // It was meant for one of them, so that one is not reported as well.
      for (const env of declared.keys()) used.add(env);
      return [whole];
    });
    return draft.value(parts, at(...path));
  };
  draft.source(at(), () => {
    const headers = mapValues(value.headers ?? {}, (text, name) => withSecrets(text, 'headers', name));
    return value.url === undefined ? undefined : { type: 'remote', url: withSecrets(value.url, 'url'), headers };
  });
  for (const [index, { env }] of secrets.entries()) {
    if (used.has(env) || server.lost()) continue;
    const hint = `send it in a header, such as "Authorization": "Bearer \${${env}}"`;
    const place = at('auth', 'secrets', index, 'env');
    draft.report(finding(formatRules.unusedSecret, place, `no header uses the secret ${env}`, { hint }));
  }
}
