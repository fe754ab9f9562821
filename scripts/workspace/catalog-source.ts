import { resolve } from 'node:path';
import { displayUrl, download, isUrl } from '../core/download.ts';
import { RosterError, UsageError } from '../core/errors.ts';
import { valueAt } from '../core/json.ts';
import { CATALOG_BYTES, CATALOG_LEVELS } from '../core/limits.ts';
import { decodeText } from '../core/text.ts';
import { toDiagnostics } from '../documents/diagnostic.ts';
import { parseDocument, readDocument } from '../documents/document.ts';
import type { Document } from '../documents/finding.ts';
import { checkShape } from '../documents/shape.ts';
import { ValidationError } from '../documents/validation-error.ts';
import { buildCatalog } from '../model/catalog.ts';
import { withEffects } from '../model/effect.ts';
import type { Catalog } from '../model/types.generated.ts';
import { findRoot } from './root.ts';
import { loadValidRegistry } from './validate.ts';

/** The `--root` and `--catalog` options of a command that only reads entries. */
export interface CatalogOptions {
  root?: string;
  catalog?: string;
}

export interface OpenCatalog {
  catalog: Catalog;
  /** The registry's absolute path, when it was read from a checkout. */
  root?: string;
  /** The option that finds the same catalog from any folder. */
  locator: ['--root' | '--catalog', string];
}

/** The catalog of a checkout, built from its entries as they are now. Throws a `ValidationError` if it has errors. */
export function loadRegistryCatalog(options: { root?: string } = {}): Catalog {
  return buildCatalog(loadValidRegistry(findRoot(options.root)));
}

/** The catalog that a command's options name: a checkout's, or a published one. */
export async function openCatalog(options: CatalogOptions): Promise<OpenCatalog> {
  if (options.catalog === undefined) {
    const root = findRoot(options.root);
    return { catalog: loadRegistryCatalog({ root }), root, locator: ['--root', root] };
  }
  if (options.root !== undefined) throw new UsageError('give --root or --catalog, not both');
  const location = isUrl(options.catalog) ? options.catalog : resolve(options.catalog);
  return { catalog: await loadCatalog(options.catalog), locator: ['--catalog', location] };
}

/** Parses the JSON at a path, an https URL or a loopback http URL, within the limit for a catalog. */
export async function readCatalogDocument(location: string): Promise<Document> {
  const options = { syntax: 'json', limit: CATALOG_BYTES, levels: CATALOG_LEVELS } as const;
  const name = isUrl(location) ? displayUrl(location) : location;
  const { document, findings } = isUrl(location)
    ? parseDocument(name, decodeText(await download(location, options), name), options)
    : readDocument(location, name, options);
  if (findings.length > 0) throw new ValidationError(name, toDiagnostics(findings));
  return document;
}

export function toCatalog(document: Document): Catalog {
  const version = valueAt(document.value, ['schema_version']);
  if (typeof version === 'number' && version > 1) {
    throw new RosterError(
      `${document.file} has schema_version ${version}, and this release reads 1`,
      'upgrade mcp-roster',
    );
  }
  if (valueAt(document.value, ['domains']) === undefined && valueAt(document.value, ['profiles']) === undefined) {
    throw new RosterError(`${document.file} is not a catalog`, "name a registry's generated/catalog.json");
  }
  const { findings } = checkShape(document, 'catalog');
  if (findings.length > 0) throw new ValidationError(document.file, toDiagnostics(findings));
  return withEffects(document.value as Catalog);
}

/** Reads and checks a published catalog from a path or URL. Fields added by later releases are kept. */
export async function loadCatalog(location: string): Promise<Catalog> {
  return toCatalog(await readCatalogDocument(location));
}
