import { rmSync } from 'node:fs';
import { UsageError } from '../../core/errors.ts';
import { listOf } from '../../core/words.ts';
import { writeFiles } from '../../core/write.ts';
import { toDiagnostics } from '../../documents/diagnostic.ts';
import { parseDocument } from '../../documents/document.ts';
import { isBlocking } from '../../documents/finding.ts';
import { ValidationError } from '../../documents/validation-error.ts';
import type { Loss } from '../../formats/adapter.ts';
import type { ExportJob } from '../../formats/export-job.ts';
import { type Format, WRITER_OPTIONS } from '../../formats/format.ts';
import { FORMATS, formatNamed, namesOf } from '../../formats/index.ts';
import { isStartable } from '../../model/selection.ts';
import { ToolGate } from '../../model/tool-gate.ts';
import { checkFile } from '../../workspace/check-file.ts';
import { type ExportOptions, exportJob } from './job.ts';

export interface ExportResult {
  /** The document, when there is no `out` to write it to. */
  text?: string;
  files: string[];
  /** What `count` counts. */
  unit: 'server' | 'tool';
  count: number;
  leftOut: Loss[];
  losses: Loss[];
  /** What is true of the output as a whole. */
  notes: string[];
}

/** Writes servers in another format. Nothing is written unless all of it passes that format's own check. */
export async function exportServers(ids: readonly string[], options: ExportOptions): Promise<ExportResult> {
  const format = formatNamed(options.to);
  const { writer } = format;
  if (!writer) throw new UsageError(`${options.to} can be read, but not written`);
  checkOptions(format, options);

  const notes: string[] = [];
  const whole = await exportJob(ids, options, (message) => notes.push(message));
  const unfiltered = writer.unit === 'server' && !writer.filtersTools ? gatedServers(whole) : [];
  const gated = new Set(unfiltered.map(({ id }) => id));
  const write = await writer.load();
  const output = write({ ...whole, servers: whole.servers.filter(({ id }) => !gated.has(id)) });
  const { documents, schemas = [], obsolete = [], count, losses } = output;
  const leftOut = [...unfiltered, ...output.leftOut];
  notes.push(...(output.notes ?? []));
  const result: ExportResult = { unit: writer.unit, count, leftOut, losses, notes, files: [] };
  if (count === 0 && leftOut.length === 0) throw new UsageError(`there are no ${writer.unit}s to export`);
  if (count === 0) return result;

  const errors = [...documents].flatMap(([path, text]) => {
    if (!writer.syntax) return [];
    const parsed = parseDocument(path, text, { syntax: writer.syntax });
    return checkFile({ ...parsed, format }).findings.filter(isBlocking);
  });
  if (errors.length > 0) throw new ValidationError('nothing was written: the output', toDiagnostics(errors));
  if (options.out === undefined) return { ...result, text: [...documents.values()].join('') };
  writeFiles([...schemas, ...documents]);
  for (const path of obsolete) rmSync(path, { force: true });
  return { ...result, files: [...documents.keys(), ...schemas.map(([path]) => path)] };
}

function checkOptions(format: Format, options: ExportOptions): void {
  for (const option of WRITER_OPTIONS) {
    const takesIt = ({ writer }: Format): boolean => writer?.options?.includes(option) ?? false;
    if (options[option] === undefined || takesIt(format)) continue;
    throw new UsageError(`--${option} goes with --to ${listOf(namesOf(FORMATS.filter(takesIt)), 'or')}`);
  }
}

/** The servers that must not be started as their entries stand. */
function gatedServers({ catalog, servers }: ExportJob): Loss[] {
  return servers.filter(isStartable).flatMap((server) => {
    const { reason } = new ToolGate(catalog, server);
    return reason ? [{ id: server.id, message: `${reason}, and this format would start it unfiltered` }] : [];
  });
}
