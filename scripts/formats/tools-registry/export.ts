import { basename, dirname, join, resolve } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { formatJson } from '../../core/json.ts';
import { type ExportJob, type ExportOutput, outputPath } from '../export-job.ts';
import { toToolsRegistry } from './write.ts';

export function exportTools({ catalog, servers, isSelection, out, toolsFile, checkout }: ExportJob): ExportOutput {
  const wanted = new Set<string | null>(servers.map(({ id }) => id));
  const tools = catalog.tools.filter(({ server }) => !isSelection || wanted.has(server));
  const { document, schemas, leftOut, losses } = toToolsRegistry(catalog, tools, {
    lastUpdated: buildTime(),
    declaredPath: checkout?.schemaPath ?? (() => undefined),
    canWriteSchemas: out !== undefined,
  });
  const path = outputPath(out, toolsFile);
  // The format's paths start from the folder above registry/.
  const base = basename(dirname(resolve(path))) === 'registry' ? join(path, '../..') : dirname(path);
  const declared = new Set(
    tools.flatMap((tool) => (['input', 'output'] as const).map((role) => checkout?.schemaPath(tool, role))),
  );
  const copies = [...schemas].filter(([file]) => resolve(base) !== checkout?.root || !declared.has(file));
  return {
    documents: new Map([[path, formatJson(document)]]),
    schemas: copies.map(([file, schema]) => [join(base, file), formatJson(schema)]),
    count: document.tools.length,
    leftOut,
    losses,
  };
}

/** Now, unless SOURCE_DATE_EPOCH fixes the time for a reproducible build. */
function buildTime(): string {
  const epoch = process.env.SOURCE_DATE_EPOCH;
  if (epoch && !/^\d{1,11}$/.test(epoch)) throw new UsageError('SOURCE_DATE_EPOCH must be a whole number of seconds');
  return new Date(epoch ? Number(epoch) * 1000 : Date.now()).toISOString().replace(/\.\d+Z$/, 'Z');
}
