import type { Document, Finding } from '../documents/finding.ts';
import type { Registry } from '../model/registry.ts';
import type { Reading } from './adapter.ts';
import type { ExportJob, ExportOutput } from './export-job.ts';

/**
 * All that the rest of the tool knows of an outside format. `validate` loads every one of these at start-up, so the
 * code that translates servers is behind `load`.
 */
export interface Format {
  /** What `--from` and `--to` take, and usually the name of its folder. */
  name: string;
  /** Its files in schemas/format, from which `npm run derive` writes its types.generated.ts. */
  schemas?: readonly string[];
  /** Whether a parsed file shows signs of it. Without this, it is read only when `--from` names it. */
  matches?(value: unknown): boolean;
  /** Whether a file that matches no format has at least its outline. */
  resembles?(value: unknown): boolean;
  /** Whether a file whose content says nothing has its name. */
  matchesName?(name: string, value: unknown): boolean;
  /** A second file that belongs to the one named `beside`, in the same folder. */
  companion?: { name: string; beside: string };
  /** For a JSON format whose files may have comments: where they are in order, and what to say elsewhere. */
  comments?: { areAllowedIn(document: Document): boolean; warning: string; hint: string };
  /** For a format that lists servers. */
  reader?: FormatReader;
  /** For a format that lists tools. They are absent when the list itself could not be read. */
  readTools?(document: Document): { tools?: Registry['tools']; findings: Finding[] };
  writer?: FormatWriter;
}

export type ReadServers = (document: Document, companion?: Document) => Reading;

interface FormatReader {
  load(): Promise<ReadServers>;
  /** A registry reads such a file in place, so its names have to be ids as they are. */
  namesAreIds?: true;
  /** Its files are someone's own, so whatever may be a credential is taken for one. */
  isPersonal?: true;
  /** Rules for entries that say nothing true of this format, or that its reader words better. */
  silences?: readonly string[];
  /** Puts a rule's finding in the format's own terms, or drops it. */
  adaptFinding?(found: Finding): Finding | undefined;
}

export type WriteExport = (job: ExportJob) => ExportOutput;

/** The flags of `export` that only some formats take. */
export const WRITER_OPTIONS = ['namespace', 'official', 'also', 'platform', 'set', 'use'] as const;

interface FormatWriter {
  load(): Promise<WriteExport>;
  /** For a format that can be read too: what is written is then parsed and checked first. */
  syntax?: Document['syntax'];
  /** What it writes one of for each item. */
  unit: 'server' | 'tool';
  options?: readonly (typeof WRITER_OPTIONS)[number][];
  /** It never starts a server with its blocked tools showing. Any other writer is not given such a server. */
  filtersTools?: true;
}
