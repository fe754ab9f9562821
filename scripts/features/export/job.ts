import { valuesForConfig } from '../../clients/given-values.ts';
import { tryGit } from '../../core/git.ts';
import { own } from '../../core/json.ts';
import type { Checkout, ExportJob } from '../../formats/export-job.ts';
import { buildCatalog } from '../../model/catalog.ts';
import type { InputOptions } from '../../model/launch/given-inputs.ts';
import { normalPath, type Registry } from '../../model/registry.ts';
import { findServer, selectServers, withDependencies } from '../../model/selection.ts';
import { toolsOf } from '../../model/tools.ts';
import type { Catalog, CatalogServer } from '../../model/types.generated.ts';
import { type CatalogOptions, loadCatalog, openCatalog, publishedAddress } from '../../workspace/catalog-source.ts';
import { SERVERS_FOLDER, SETTINGS_FILE, TOOLS_FILE } from '../../workspace/layout.ts';
import { findRoot } from '../../workspace/root.ts';
import { loadValidRegistry } from '../../workspace/validate.ts';

export interface ExportOptions extends CatalogOptions, Pick<InputOptions, 'set' | 'platform'> {
  to: string;
  profile?: string[];
  out?: string;
  namespace?: string;
  official?: boolean;
  use?: string[];
  also?: string[];
}

export async function exportJob(
  ids: readonly string[],
  options: ExportOptions,
  warn: (message: string) => void,
): Promise<ExportJob> {
  const { profile, out, namespace, official, platform, use, also = [] } = options;
  const source = await openSource(options);
  const { catalog } = source;
  const servers = selectServers(catalog, ids, profile);
  const isSelection = ids.length > 0 || profile !== undefined;
  const hasValues = options.set !== undefined || use !== undefined;
  const values = hasValues ? valuesForConfig(options, withDependencies(catalog, servers), warn) : {};

  const selected = new Set<CatalogServer | undefined>(servers);
  const earlier = (await Promise.all(also.map(loadCatalog))).map((old) => {
    const members = new Set(
      profile?.flatMap((name) => own(old.profiles, name)?.servers ?? []).map((id) => findServer(old, id)),
    );
    const wasSelected = (server: CatalogServer): boolean =>
      !isSelection || members.has(server) || selected.has(findServer(catalog, server.id));
    return { catalog: old, servers: old.servers.filter(wasSelected) };
  });
  return {
    ...source,
    servers,
    isSelection,
    earlier,
    out,
    namespace,
    official,
    platform,
    values,
    use,
    toolsFile: TOOLS_FILE,
  };
}

async function openSource(
  options: ExportOptions,
): Promise<{ catalog: Catalog; catalogUrl: string | undefined; checkout?: Checkout }> {
  if (options.catalog !== undefined) {
    const opened = await openCatalog(options);
    return { catalog: opened.catalog, catalogUrl: publishedAddress(opened) };
  }
  const root = findRoot(options.root);
  const registry = loadValidRegistry(root);
  const catalog = buildCatalog(registry);
  return { catalog, catalogUrl: catalog.catalog_url, checkout: checkoutOf(root, registry) };
}

function checkoutOf(root: string, registry: Registry): Checkout {
  const declared = new Map(toolsOf(registry).map((tool) => [tool.id, tool.declared]));
  return {
    root,
    reviewers: registry.settings?.value.reviewers,
    settingsFiles: [SETTINGS_FILE, 'package.json', 'package-lock.json'],
    prefix() {
      const { ok, stdout } = tryGit(root, ['rev-parse', '--show-prefix']);
      return ok ? stdout : '';
    },
    // An entry names its own `path`, so only the usual place for its code counts as its own.
    foldersOf: ({ id, path = '' }) => [
      `${SERVERS_FOLDER}/${id}`,
      ...(normalPath(path) === `servers/${id}` ? [`servers/${id}`] : []),
    ],
    isInToolsFile: ({ id }) => declared.get(id)?.at().document.file === TOOLS_FILE,
    schemaPath({ id }, role) {
      const path = declared.get(id)?.value[`${role}_schema`];
      return path && registry.files?.inspect(path).kind === 'file' ? normalPath(path) : undefined;
    },
  };
}
