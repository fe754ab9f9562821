import { join } from 'node:path';
import { RosterError } from '../../core/errors.ts';
import { formatJson, type JsonObject } from '../../core/json.ts';
import { writeFiles } from '../../core/write.ts';
import { type Diagnostic, toDiagnostics } from '../../documents/diagnostic.ts';
import { parseDocument, savedText } from '../../documents/document.ts';
import { editEntry } from '../../documents/edit/entry.ts';
import { type Document, type Finding, isBlockingWith } from '../../documents/finding.ts';
import { ValidationError } from '../../documents/validation-error.ts';
import { readToolsRegistry } from '../../formats/tools-registry/read.ts';
import type { Registry, RegistryFiles } from '../../model/registry.ts';
import type { RegistryTool, ToolsRegistry } from '../../model/types.generated.ts';
import { runRules } from '../../rules/run.ts';
import { toolNotLocked } from '../../rules/tool-not-locked.ts';
import { TOOLS_FILE } from '../../workspace/layout.ts';

/** Appends a tool and writes the schemas that are not there yet, unless the result would not pass. */
export function writeTool(
  root: string,
  registry: Registry,
  tool: RegistryTool,
  schemas: ReadonlyMap<string, JsonObject>,
): { written: string[]; warnings: Diagnostic[] } {
  const disk = registry.files as RegistryFiles;
  const list = listWith(registry, tool);
  const added = [...schemas]
    .filter(([path]) => disk.inspect(path).kind === 'missing')
    .map(([path, schema]) => parseDocument(path, formatJson(schema)).document);

  const draftOf = (path: string): Document | undefined => added.find(({ file }) => file === path);
  const files: RegistryFiles = {
    inspect: (path) => (draftOf(path) ? { kind: 'file' } : disk.inspect(path)),
    schema: (path) => draftOf(path) ?? disk.schema(path),
  };
  const { tools = [], findings } = readToolsRegistry(list);
  findings.push(...runRules({ ...registry, tools, files, documents: [list, ...added] }));

  const index = (list.value as ToolsRegistry).tools.length - 1;
  const start = list.text.lastIndexOf(JSON.stringify(tool.id));
  const isOurs = ({ place, related }: Finding): boolean =>
    [place, related ?? place].some(({ document, path, span }) =>
      document === list ? path[1] === index || (span?.offset ?? 0) >= start : schemas.has(document.file),
    );
  // The next probe mends the lock.
  const own = findings.filter((found) => isOurs(found) && found.rule.id !== toolNotLocked.id);
  const severities = registry.settings?.value.rules;
  const warnings = toDiagnostics(own, severities);
  if (own.some((found) => isBlockingWith(severities, found)))
    throw new ValidationError('nothing was written: the tool', warnings);

  // The list goes last, so that it never names a schema that is not there.
  const documents = [...added, list];
  writeFiles(documents.map((document) => [join(root, document.file), savedText(document)]));
  return { written: documents.map(({ file }) => file), warnings };
}

function listWith({ documents, files }: Registry, tool: RegistryTool): Document {
  const now = new Date().toISOString().replace(/\.\d+Z$/, 'Z');
  if (files?.inspect(TOOLS_FILE).kind === 'missing')
    return parseDocument(TOOLS_FILE, formatJson({ version: '1.0.0', last_updated: now, tools: [tool] })).document;

  const saved = documents.find(({ file }) => file === TOOLS_FILE);
  const value = saved?.value as Partial<ToolsRegistry> | undefined;
  const edited =
    saved &&
    Array.isArray(value?.tools) &&
    editEntry(saved, { ...value, last_updated: now, tools: [...value.tools, tool] });
  if (!edited) throw new RosterError(`nothing was written: ${TOOLS_FILE} has errors`, 'see: npm run validate');
  return edited;
}
