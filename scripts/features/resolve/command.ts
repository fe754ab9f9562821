import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { RosterError, UsageError } from '../../core/errors.ts';
import { statePath } from '../../core/user-folders.ts';
import { countOf } from '../../core/words.ts';
import { findServer, withDependencies } from '../../model/selection.ts';
import type { Catalog } from '../../model/types.generated.ts';
import { endBy, Interruption, interruptibly } from '../../runtime/process/interruption.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { type CatalogOptions, openCatalog } from '../../workspace/catalog-source.ts';
import { nearestRoot } from '../../workspace/root.ts';
import { readInputs } from './read-inputs.ts';
import { type RequestedServer, resolveServers } from './resolve.ts';

export interface ResolveOptions extends CatalogOptions {
  out?: string;
  installDir?: string;
}

export async function resolveCommand(locations: string[], options: ResolveOptions, terminal: Terminal): Promise<void> {
  const out = options.out === '-' ? undefined : options.out;
  if (out !== undefined && locations.some((location) => isSameFile(location, out))) {
    throw new UsageError(`${out} is an input, and the output would replace it`, 'give --out another file');
  }
  const servers = await withCatalogIds(await readInputs(locations, terminal), options, terminal);
  const installDir = resolve(options.installDir ?? statePath('installs'));
  let failures = 0;
  const fail = (name: string, { message, hint }: RosterError): void => {
    failures++;
    terminal.notice(`error: ${name}: ${message}${hint ? `\n  help: ${hint}` : ''}`);
  };

  const text = await interruptibly((signal) =>
    resolveServers(servers, {
      installDir,
      out,
      env: process.env,
      signal,
      report: terminal.notice,
      warn: terminal.warn,
      fail,
    }),
  );
  if (text instanceof Interruption) return endBy(text.signal, terminal);
  if (text === undefined)
    throw new RosterError(`${countOf(failures, 'server')} did not resolve, so nothing was written`);
  if (out === undefined) terminal.print(text);
  else terminal.notice(`Wrote ${countOf(servers.length, 'server')} to ${out}.`);
}

function isSameFile(a: string, b: string): boolean {
  return existsSync(a) && existsSync(b) && realpathSync(a) === realpathSync(b);
}

/** A package string that is an id means that server. No registry is needed unless one was named. */
async function withCatalogIds(
  servers: RequestedServer[],
  options: CatalogOptions,
  terminal: Terminal,
): Promise<RequestedServer[]> {
  const idOf = ({ entry }: RequestedServer): string | undefined =>
    entry.form === 'package' && !entry.package.startsWith('@') ? entry.package : undefined;
  const isNamed = options.root !== undefined || options.catalog !== undefined;
  if (!isNamed && !(servers.some(idOf) && nearestRoot())) return servers;
  const { catalog, ...where } = await openCatalog(options);
  const matched = servers.map((requested): RequestedServer => {
    const server = findServer(catalog, idOf(requested) ?? '');
    if (!server) return requested;
    if (requested.entry.form !== 'package' || requested.entry.version === undefined)
      return { ...requested, entry: { form: 'catalog', catalog, server, ...where } };
    terminal.warn(`${requested.name}: a name with a version is an npm package, not the catalog's ${server.id}`);
    return requested;
  });
  return withRequired(matched, catalog, terminal);
}

/** Puts each catalog server's required dependencies before it, under their ids unless the input has named them. */
function withRequired(servers: RequestedServer[], catalog: Catalog, terminal: Terminal): RequestedServer[] {
  const byName = new Map(servers.map((requested) => [requested.name, requested]));
  const byId = new Map<string, RequestedServer>();
  for (const requested of servers) {
    if (requested.entry.form === 'catalog') byId.set(requested.entry.server.id, requested);
  }
  const ordered = new Set<RequestedServer>();
  for (const requested of servers) {
    const { name, entry } = requested;
    if (entry.form === 'catalog' && entry.server.dependencies?.required?.length) {
      for (const server of withDependencies(catalog, [entry.server])) {
        if (server === entry.server) continue;
        let dependency = byId.get(server.id) ?? byName.get(server.id);
        if (!dependency) {
          terminal.notice(`${name} requires ${server.id}, which comes along.`);
          dependency = { name: server.id, entry: { ...entry, server } };
          byId.set(server.id, dependency);
        } else if (!byId.has(server.id))
          terminal.warn(`${name} requires ${server.id}, and gets the input's server of that name`);
        ordered.add(dependency);
      }
    }
    ordered.add(requested);
  }
  return [...ordered];
}
