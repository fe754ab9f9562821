import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Catalog, CatalogServer, CatalogTool } from '../model/types.generated.ts';
import type { Loss, Written } from './adapter.ts';

/** What `export` asks of a format's writer. */
export interface ExportJob {
  catalog: Catalog;
  servers: CatalogServer[];
  /** Whether the user chose the servers, rather than asking for everything. */
  isSelection: boolean;
  out?: string;
  namespace?: string;
  official?: boolean;
  /** Where a registry keeps its tools, from its root. */
  toolsFile: string;
  /** Known when the catalog was built from a checkout. */
  checkout?: { root: string; schemaPath(tool: CatalogTool, role: 'input' | 'output'): string | undefined };
}

export interface ExportOutput {
  /** Texts by path. They are in the format asked for, and are checked as such. */
  documents: Map<string, string>;
  /** Tool schemas that the documents name. */
  schemas?: [path: string, text: string][];
  /** How many servers or tools the documents hold. */
  count: number;
  leftOut: Loss[];
  losses: Loss[];
}

/** Where a format's one document goes: `out`, or under its usual name if that is a folder. */
export function outputPath(out: string | undefined, usualName: string): string {
  if (out === undefined) return usualName;
  const isFolder = /[\\/]$/.test(out) || statSync(out, { throwIfNoEntry: false })?.isDirectory();
  return isFolder ? join(out, usualName) : out;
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
