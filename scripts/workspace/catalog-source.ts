import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type DownloadOptions, displayUrl, download, isUrl } from '../core/download.ts';
import { RosterError, UsageError } from '../core/errors.ts';
import { valueAt } from '../core/json.ts';
import { CATALOG_BYTES, CATALOG_LEVELS } from '../core/limits.ts';
import { decodeText } from '../core/text.ts';
import { toDiagnostics } from '../documents/diagnostic.ts';
import { type Parsed, parseDocument, readDocument } from '../documents/document.ts';
import type { Document } from '../documents/finding.ts';
import { checkShape } from '../documents/shape.ts';
import { ValidationError } from '../documents/validation-error.ts';
import { buildCatalog, withDerivedFields } from '../model/catalog.ts';
import type { Catalog } from '../model/types.generated.ts';
import { CATALOG_TOKEN } from '../model/vocabulary.ts';
import { copyPathOf, keepCopy } from './catalog-copy.ts';
import { findRoot } from './root.ts';
import { loadValidRegistry } from './validate.ts';

const AS_CATALOG = { syntax: 'json', limit: CATALOG_BYTES, levels: CATALOG_LEVELS } as const;
/** Clients give a server little longer to start. */
const LAUNCHER_SECONDS = 5;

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

interface OpenOptions extends CatalogOptions {
  /** Keeps a copy of a published catalog that could be read. */
  keepsCopy?: boolean;
  /** For a launcher: starts from that copy if it has to, and tells this. */
  onFallback?(notice: string): void;
}

/** The catalog that a command's options name: a checkout's, or a published one. */
export async function openCatalog(options: OpenOptions): Promise<OpenCatalog> {
  if (options.catalog === undefined) {
    const root = findRoot(options.root);
    return { catalog: loadRegistryCatalog({ root }), root, locator: ['--root', root] };
  }
  if (options.root !== undefined) throw new UsageError('give --root or --catalog, not both');
  const catalog = await readPublished(options.catalog, toCatalog, options);
  return { catalog, locator: ['--catalog', isUrl(options.catalog) ? options.catalog : resolve(options.catalog)] };
}

/** What `interpret` makes of the file or address that `--catalog` names. */
export async function readPublished<T>(
  given: string,
  interpret: (document: Document) => T,
  options: OpenOptions,
): Promise<T> {
  const { onFallback, keepsCopy = onFallback !== undefined } = options;
  const location = isUrl(given) ? given : resolve(given);
  const hasCopy = onFallback !== undefined && existsSync(copyPathOf(location));
  try {
    const document = await readCatalogDocument(given, {
      token: catalogToken(),
      ...(hasCopy && { timeout: LAUNCHER_SECONDS }),
    });
    const result = interpret(document);
    if (keepsCopy) keepCopy(location, document.text);
    return result;
  } catch (error) {
    if (!hasCopy || !(error instanceof RosterError)) throw error;
    const copy = interpret(await readCatalogDocument(copyPathOf(location)));
    onFallback(`Starting from the last good copy of the catalog, since ${error.message}.`);
    return copy;
  }
}

function catalogToken(): string | undefined {
  const token = process.env[CATALOG_TOKEN]?.trim();
  if (!token || token.startsWith('${')) return undefined;
  // An error about a header would quote it.
  if (/[^!-~]/.test(token))
    throw new UsageError(`${CATALOG_TOKEN} has characters that no token has`, 'give only the token, without "Bearer"');
  return token;
}

/** Where every machine can fetch this catalog: the address that it came from, or else the one in its settings. */
export function publishedAddress({
  catalog,
  locator: [, location],
}: Pick<OpenCatalog, 'catalog' | 'locator'>): string | undefined {
  return isUrl(location) ? location : catalog.catalog_url;
}

/** Parses the JSON at a path, an https URL or a loopback http URL, within the limit for a catalog. */
async function readCatalogDocument(location: string, request?: Partial<DownloadOptions>): Promise<Document> {
  if (!isUrl(location)) return checked(readDocument(location, location, AS_CATALOG));
  const name = displayUrl(location);
  return checked(
    parseDocument(name, decodeText(await download(location, { ...AS_CATALOG, ...request }), name), AS_CATALOG),
  );
}

function checked({ document, findings }: Parsed): Document {
  if (findings.length > 0) throw new ValidationError(document.file, toDiagnostics(findings));
  return document;
}

export function readCatalogFile(path: string): Catalog {
  return toCatalog(checked(readDocument(path, path, AS_CATALOG)));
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
  return withDerivedFields(document.value as Catalog);
}

/** Reads and checks a published catalog from a path or URL. Fields added by later releases are kept. */
export async function loadCatalog(location: string): Promise<Catalog> {
  return toCatalog(await readCatalogDocument(location));
}
