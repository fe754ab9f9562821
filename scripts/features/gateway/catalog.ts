import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { isUrl } from '../../core/download.ts';
import { valueAt } from '../../core/json.ts';
import { type Diagnostic, toDiagnostics } from '../../documents/diagnostic.ts';
import { type Document, finding } from '../../documents/finding.ts';
import { ValidationError } from '../../documents/validation-error.ts';
import { recognise } from '../../formats/index.ts';
import { remoteCatalog } from '../../formats/remote-catalog/format.ts';
import { readRemoteCatalog } from '../../formats/remote-catalog/read.ts';
import { catalogServer, DEFAULT_CATALOG_NAME } from '../../model/catalog.ts';
import type { Catalog, CatalogServer } from '../../model/types.generated.ts';
import { duplicateId } from '../../rules/duplicate-id.ts';
import { type CatalogOptions, openCatalog, readPublished, toCatalog } from '../../workspace/catalog-source.ts';

interface GatewayCatalog {
  catalog: Catalog;
  /** The same for every way of naming this catalog. */
  location: string;
  /** The errors that cost a file in the remote-catalog format some of its servers. */
  leftOut: Diagnostic[];
}

/** Like `openCatalog`, but `--catalog` may also be in the remote-catalog format. */
export async function openGatewayCatalog(
  options: CatalogOptions,
  onFallback: (notice: string) => void,
): Promise<GatewayCatalog> {
  const canonical = (place: string): string =>
    isUrl(place) ? new URL(place).href : existsSync(place) ? realpathSync(place) : resolve(place);
  if (options.catalog === undefined || options.root !== undefined) {
    const { catalog, locator } = await openCatalog(options);
    return { catalog, location: canonical(locator[1]), leftOut: [] };
  }
  return { ...(await readPublished(options.catalog, interpret, { onFallback })), location: canonical(options.catalog) };
}

function interpret(document: Document): Omit<GatewayCatalog, 'location'> {
  const isOurs = valueAt(document.value, ['domains']) !== undefined;
  const isRemote = recognise(document.value).includes(remoteCatalog) || valueAt(document.value, ['count']) === 0;
  return isOurs || !isRemote ? { catalog: toCatalog(document), leftOut: [] } : fromRemoteCatalog(document);
}

function fromRemoteCatalog(document: Document): Omit<GatewayCatalog, 'location'> {
  const { servers: records = [], findings } = readRemoteCatalog(document);
  const servers = new Map<string, CatalogServer>();
  for (const { id, value, at } of records) {
    if (servers.has(id)) findings.push(finding(duplicateId, at(), `the id "${id}" is used twice`));
    else servers.set(id, catalogServer(id, value));
  }
  const leftOut = toDiagnostics(findings).filter(({ severity }) => severity === 'error');
  if (servers.size === 0 && leftOut.length > 0) throw new ValidationError(document.file, leftOut);
  const empty = {
    schema_version: 1,
    name: DEFAULT_CATALOG_NAME,
    version: '0.0.0',
    domains: [],
    profiles: {},
    tools: [],
  } satisfies Partial<Catalog>;
  return { catalog: { ...empty, servers: [...servers.values()] }, leftOut };
}
