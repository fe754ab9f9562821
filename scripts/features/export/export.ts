import { UsageError } from '../../core/errors.ts';
import { listOf } from '../../core/words.ts';
import { writeFiles } from '../../core/write.ts';
import { toDiagnostics } from '../../documents/diagnostic.ts';
import { parseDocument } from '../../documents/document.ts';
import { isBlocking } from '../../documents/finding.ts';
import { ValidationError } from '../../documents/validation-error.ts';
import type { Loss } from '../../formats/adapter.ts';
import type { ExportJob } from '../../formats/export-job.ts';
import { FORMATS, formatNamed, namesOf } from '../../formats/index.ts';
import { buildCatalog } from '../../model/catalog.ts';
import { normalPath } from '../../model/registry.ts';
import { selectServers } from '../../model/selection.ts';
import { toolsOf } from '../../model/tools.ts';
import type { CatalogTool } from '../../model/types.generated.ts';
import { type CatalogOptions, openCatalog } from '../../workspace/catalog-source.ts';
import { checkFile } from '../../workspace/check-file.ts';
import { TOOLS_FILE } from '../../workspace/layout.ts';
import { findRoot } from '../../workspace/root.ts';
import { loadValidRegistry } from '../../workspace/validate.ts';

export interface ExportOptions extends CatalogOptions {
  to: string;
  profile?: string;
  out?: string;
  namespace?: string;
  official?: boolean;
}

export interface ExportResult {
  /** The document, when there is no `out` to write it to. */
  text?: string;
  files: string[];
  /** What `count` counts. */
  unit: 'server' | 'tool';
  count: number;
  leftOut: Loss[];
  losses: Loss[];
}

/** Writes servers in another format. Nothing is written unless all of it passes that format's own check. */
export async function exportServers(ids: readonly string[], options: ExportOptions): Promise<ExportResult> {
  const { to, out, profile, namespace, official } = options;
  const format = formatNamed(to);
  const { writer } = format;
  if (!writer) throw new UsageError(`${to} can be read, but not written`);
  if (!writer.usesOfficialNames && (official || namespace !== undefined)) {
    const others = FORMATS.filter((other) => other.writer?.usesOfficialNames);
    throw new UsageError(`--official and --namespace go with --to ${listOf(namesOf(others), 'or')}`);
  }

  const { catalog, checkout } = await openSource(options);
  const servers = selectServers(catalog, ids, profile);
  const isSelection = ids.length > 0 || profile !== undefined;
  const write = await writer.load();
  const output = write({ catalog, servers, isSelection, out, namespace, official, toolsFile: TOOLS_FILE, checkout });
  const { documents, schemas = [], count, leftOut, losses } = output;
  const result: ExportResult = { unit: writer.unit, count, leftOut, losses, files: [] };
  if (count === 0 && leftOut.length === 0) throw new UsageError(`there are no ${writer.unit}s to export`);
  if (count === 0) return result;

  const errors = [...documents].flatMap(([path, text]) => {
    const parsed = parseDocument(path, text, { syntax: writer.syntax });
    return checkFile({ ...parsed, format }).findings.filter(isBlocking);
  });
  if (errors.length > 0) throw new ValidationError('nothing was written: the output', toDiagnostics(errors));
  if (out === undefined) return { ...result, text: [...documents.values()].join('') };
  writeFiles([...schemas, ...documents]);
  return { ...result, files: [...documents.keys(), ...schemas.map(([path]) => path)] };
}

async function openSource(options: ExportOptions): Promise<Pick<ExportJob, 'catalog' | 'checkout'>> {
  if (options.catalog !== undefined) return openCatalog(options);
  const root = findRoot(options.root);
  const registry = loadValidRegistry(root);
  const declared = new Map(toolsOf(registry).map((tool) => [tool.id, tool.declared?.value]));
  const schemaPath = ({ id }: CatalogTool, role: 'input' | 'output'): string | undefined => {
    const path = declared.get(id)?.[`${role}_schema`];
    return path && registry.files?.inspect(path).kind === 'file' ? normalPath(path) : undefined;
  };
  return { catalog: buildCatalog(registry), checkout: { root, schemaPath } };
}
