import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { PortableRequest } from '../clients/portable.ts';
import type { Catalog, CatalogServer, CatalogTool, Settings } from '../model/types.generated.ts';
import type { Loss, Written } from './adapter.ts';

/** What `export` asks of a format's writer. */
export interface ExportJob extends PortableRequest {
  servers: CatalogServer[];
  /** Whether the user chose the servers, rather than asking for everything. */
  isSelection: boolean;
  /** The catalogs of `--also`, each with the servers that the same selection had in it. */
  earlier: { catalog: Catalog; servers: CatalogServer[] }[];
  out?: string;
  namespace?: string;
  official?: boolean;
  /** Where a registry keeps its tools, from its root. */
  toolsFile: string;
  /** Known when the catalog was built from a checkout. */
  checkout?: Checkout;
}

/** What a registry's files say beyond its catalog. Paths are from its root. */
export interface Checkout {
  root: string;
  reviewers: Settings['reviewers'];
  /** The files that decide what is checked. */
  settingsFiles: string[];
  /** From the top of its repository to its root, with a final slash. */
  prefix(): string;
  /** The folders that hold nothing but this server's entry, lock or code. */
  foldersOf(server: CatalogServer): string[];
  isInToolsFile(tool: CatalogTool): boolean;
  schemaPath(tool: CatalogTool, role: 'input' | 'output'): string | undefined;
}

export interface ExportOutput {
  /** Texts by path. They are in the format asked for, and are checked as such. */
  documents: Map<string, string>;
  /** Tool schemas that the documents name. */
  schemas?: [path: string, text: string][];
  /** Files of an earlier export that have to go. */
  obsolete?: string[];
  /** What is true of the output as a whole. */
  notes?: string[];
  /** How many servers or tools the documents hold. */
  count: number;
  leftOut: Loss[];
  losses: Loss[];
}

/** Where a format's one document goes: `out`, or under its usual name if that is a folder. */
export function outputPath(out: string | undefined, usualName: string): string {
  if (out === undefined) return usualName;
  return isFolder(out) ? join(out, usualName) : out;
}

export function isFolder(out: string): boolean {
  return /[\\/]$/.test(out) || (statSync(out, { throwIfNoEntry: false })?.isDirectory() ?? false);
}

/** The output of a format that puts all servers in one file. */
export function oneDocument(
  job: ExportJob,
  usualName: string,
  { document, leftOut, losses }: Written<unknown>,
  toText: (value: unknown) => string,
): ExportOutput {
  const documents = new Map([[outputPath(job.out, usualName), toText(document)]]);
  return { documents, count: job.servers.length - leftOut.length, leftOut, losses };
}
