import { statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { formatJson } from '../../core/json.ts';
import { writeFiles } from '../../core/write.ts';
import { toDiagnostics } from '../../documents/diagnostic.ts';
import { parseDocument } from '../../documents/document.ts';
import { isError } from '../../documents/finding.ts';
import { ValidationError } from '../../documents/validation-error.ts';
import { formatYaml } from '../../documents/yaml-text.ts';
import type { Loss, Written } from '../../formats/adapter.ts';
import { toManager } from '../../formats/manager/write.ts';
import { toMcpServers } from '../../formats/mcp-servers/write.ts';
import { toRemoteCatalog } from '../../formats/remote-catalog/write.ts';
import { toServerJson } from '../../formats/server-json/write.ts';
import { toToolsRegistry } from '../../formats/tools-registry/write.ts';
import { buildCatalog } from '../../model/catalog.ts';
import { normalPath } from '../../model/registry.ts';
import { selectServers } from '../../model/selection.ts';
import { toolsOf } from '../../model/tools.ts';
import type { Catalog, CatalogServer, CatalogTool } from '../../model/types.generated.ts';
import { type CatalogOptions, openCatalog } from '../../workspace/catalog-source.ts';
import { checkFile } from '../../workspace/check-file.ts';
import { TOOLS_FILE } from '../../workspace/layout.ts';
import { findRoot } from '../../workspace/root.ts';
import { loadValidRegistry } from '../../workspace/validate.ts';

export interface ExportOptions extends CatalogOptions {
  to: keyof typeof EXPORTERS;
  profile?: string;
  out?: string;
  namespace?: string;
  official?: boolean;
}

export interface ExportResult {
  /** The document, when there is no `out` to write it to. */
  text?: string;
  files: string[];
  /** How many servers were exported, or for `tools-registry` how many tools. */
  count: number;
  leftOut: Loss[];
  losses: Loss[];
}

interface Job extends ExportOptions {
  from: Catalog;
  servers: CatalogServer[];
  isSelection: boolean;
  /** Known when the catalog was built from a checkout. */
  checkout?: { root: string; schemaPath(tool: CatalogTool, role: 'input' | 'output'): string | undefined };
}

interface Output extends Omit<ExportResult, 'text' | 'files'> {
  /** Texts by path. They are in the format asked for, and are checked as such. */
  documents: Map<string, string>;
  schemas?: [path: string, text: string][];
}

const EXPORTERS = {
  'tools-registry': exportTools,
  manager: (job: Job) => oneDocument(job, 'mcp_server_registry.yml', toManager(job.servers), formatYaml),
  'mcp-servers': (job: Job) => oneDocument(job, 'mcp.json', toMcpServers(job.servers), formatJson),
  'server-json': exportServerJson,
  'remote-catalog': (job: Job) => oneDocument(job, 'servers.json', toRemoteCatalog(job.from, job.servers), formatJson),
};

export const EXPORT_FORMATS = Object.keys(EXPORTERS) as ExportOptions['to'][];

/** Writes servers in another format. Nothing is written unless all of it passes that format's own check. */
export async function exportServers(ids: readonly string[], options: ExportOptions): Promise<ExportResult> {
  const { catalog, checkout } = await open(options);
  const servers = selectServers(catalog, ids, options.profile);
  const isSelection = ids.length > 0 || options.profile !== undefined;
  const {
    documents,
    schemas = [],
    ...outcome
  }: Output = EXPORTERS[options.to]({ ...options, from: catalog, servers, isSelection, checkout });
  if (outcome.count === 0 && outcome.leftOut.length === 0) {
    throw new UsageError(`there are no ${options.to === 'tools-registry' ? 'tools' : 'servers'} to export`);
  }
  if (outcome.count === 0) return { ...outcome, files: [] };

  const errors = [...documents].flatMap(([path, text]) => {
    const syntax = options.to === 'manager' ? 'yaml' : 'json';
    return checkFile({ ...parseDocument(path, text, { syntax }), format: options.to }).findings.filter(isError);
  });
  if (errors.length > 0) throw new ValidationError('nothing was written: the output', toDiagnostics(errors));
  if (options.out === undefined) return { ...outcome, text: [...documents.values()].join(''), files: [] };
  writeFiles([...schemas, ...documents]);
  return { ...outcome, files: [...documents.keys(), ...schemas.map(([path]) => path)] };
}

async function open(options: ExportOptions): Promise<{ catalog: Catalog; checkout?: Job['checkout'] }> {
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

/** Where a format's one document goes: `out`, or under its usual name if that is a folder. */
function pathFor(out: string | undefined, name: string): string {
  if (out === undefined) return name;
  return /[\\/]$/.test(out) || statSync(out, { throwIfNoEntry: false })?.isDirectory() ? join(out, name) : out;
}

function oneDocument(
  job: Job,
  name: string,
  { document, leftOut, losses }: Written<unknown>,
  format: (value: unknown) => string,
): Output {
  const documents = new Map([[pathFor(job.out, name), format(document)]]);
  return { documents, count: job.servers.length - leftOut.length, leftOut, losses };
}

function exportServerJson({ from, servers, out, namespace = from.namespace, official }: Job): Output {
  if (out === undefined && servers.length > 1) {
    throw new UsageError('server-json is one file for each server', 'name a folder with --out');
  }
  const output: Output = { documents: new Map(), count: 0, leftOut: [], losses: [] };
  for (const server of servers) {
    const { json, losses } = toServerJson(server, { namespace, official });
    for (const message of losses) (json ? output.losses : output.leftOut).push({ id: server.id, message });
    if (json) output.documents.set(join(out ?? '', `${server.id}.json`), formatJson(json));
  }
  return { ...output, count: output.documents.size };
}

function exportTools({ from, servers, isSelection, out, checkout }: Job): Output {
  const wanted = new Set<string | null>(servers.map(({ id }) => id));
  const tools = from.tools.filter(({ server }) => !isSelection || wanted.has(server));
  const { document, schemas, leftOut, losses } = toToolsRegistry(from, tools, {
    lastUpdated: buildTime(),
    declaredPath: checkout?.schemaPath ?? (() => undefined),
    canWriteSchemas: out !== undefined,
  });
  const path = pathFor(out, TOOLS_FILE);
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
