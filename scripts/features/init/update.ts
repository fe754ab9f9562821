import { createHash } from 'node:crypto';
import { existsSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { RosterError, UsageError } from '../../core/errors.ts';
import { isObject, type JsonObject, own, valueAt } from '../../core/json.ts';
import { packageRoot } from '../../core/package.ts';
import { readText } from '../../core/text.ts';
import { listOf } from '../../core/words.ts';
import { writeFiles } from '../../core/write.ts';
import { toDiagnostics } from '../../documents/diagnostic.ts';
import { readDocument, savedText } from '../../documents/document.ts';
import { editEntry } from '../../documents/edit/entry.ts';
import type { Document } from '../../documents/finding.ts';
import { ValidationError } from '../../documents/validation-error.ts';
import { addPermission, type Initialised } from './init.ts';
import { EARLIER_SCRIPTS, registryManifest, TOOL_NAME } from './manifest.ts';
import { digestOf, knownDigests, managedFiles } from './templates.ts';
import { npmPermission, packTool, readToolSpec, TARBALL } from './tool.ts';

const VENDORED = new RegExp(`^file:(vendor/${TOOL_NAME}-[\\w.+-]+\\.tgz)$`);

interface Updated extends Initialised {
  needsInstall: boolean;
}

/** The dependency on the tool as it should be, and the tarballs that come and go with it. */
interface ToolChange {
  spec: string;
  add?: [file: string, content: Buffer];
  remove?: string;
}

/**
 * Brings what `init` wrote up to date. A file that the user has edited stays, unless it is a workflow and `mayReplace`
 * says so. Nothing is written until every question is answered.
 */
export async function updateRegistry(
  root: string,
  tool: string | undefined,
  mayReplace: (file: string) => Promise<boolean>,
): Promise<Updated> {
  const manifest = readManifest(root);
  const result: Initialised = { created: [], kept: [], warnings: [] };
  const files = await outdatedTemplates(root, mayReplace, result);

  const field = ['devDependencies', 'dependencies'].find((name) => valueAt(manifest.value, [name, TOOL_NAME]));
  const current = field && String(valueAt(manifest.value, [field, TOOL_NAME]));
  const change = changeOfTool(root, current, tool, result);
  const permission = npmPermission(change.spec);
  if (permission) addPermission(root, permission, files, result);

  const value = withCurrentScripts(manifest.value as JsonObject, root, result);
  const dependencies = field ?? 'devDependencies';
  value[dependencies] = { ...(value[dependencies] as JsonObject), [TOOL_NAME]: change.spec };
  const edited = editEntry(manifest, value);
  if (!edited) throw new RosterError('package.json cannot be edited in place');
  if (edited.text !== manifest.text) files.set('package.json', savedText(edited));

  const written = [...(change.add ? [change.add] : []), ...files];
  writeFiles(written.map(([path, content]) => [join(root, path), content]));
  if (change.remove) rmSync(join(root, change.remove), { force: true });
  return { ...result, created: written.map(([path]) => path), needsInstall: change.spec !== current };
}

function readManifest(root: string): Document {
  if (!existsSync(join(root, 'package.json')))
    throw new UsageError('this registry has no package.json, so init has not set it up', 'leave out --update');
  const { document, findings } = readDocument(join(root, 'package.json'), 'package.json');
  if (findings.length > 0) throw new ValidationError('package.json', toDiagnostics(findings));
  if (!isObject(document.value)) throw new RosterError('package.json does not hold a JSON object');
  if (document.value.name === TOOL_NAME)
    throw new UsageError(`this is ${TOOL_NAME} itself`, "name a registry's folder");
  return document;
}

async function outdatedTemplates(
  root: string,
  mayReplace: (file: string) => Promise<boolean>,
  result: Initialised,
): Promise<Map<string, string>> {
  const known = knownDigests();
  const files = new Map<string, string>();
  const isWorkflow = (path: string): boolean => path.startsWith('.github/workflows/');
  for (const [path, text] of managedFiles()) {
    const digest = existsSync(join(root, path)) ? digestOf(readText(join(root, path), undefined, path)) : undefined;
    // Only the workflows are needed. Any other file may have been removed on purpose.
    if (digest === digestOf(text) || (digest === undefined && !isWorkflow(path))) continue;
    const isOurs = digest === undefined || known[path]?.includes(digest);
    if (isOurs || (isWorkflow(path) && (await mayReplace(path)))) files.set(path, text);
    else result.kept.push(path);
  }
  const behind = result.kept.filter(isWorkflow);
  if (behind.length > 0) {
    result.warnings.push(
      `${listOf(behind)} may be out of date. To see how, commit your edits, add --force, and read git diff`,
    );
  }
  return files;
}

/** A script that the user wrote stays. */
function withCurrentScripts(manifest: JsonObject, root: string, result: Initialised): JsonObject {
  const scripts = isObject(manifest.scripts) ? { ...manifest.scripts } : {};
  const { start: _start, ...wanted } = registryManifest(root, '', '').scripts;
  for (const [name, text] of Object.entries(wanted)) {
    const script = own(scripts, name);
    if (script === undefined || EARLIER_SCRIPTS[name]?.includes(String(script))) scripts[name] = text;
    else if (script !== text)
      result.warnings.push(`the script "${name}" in package.json is your own; ours is: ${text}`);
  }
  return { ...manifest, scripts };
}

function changeOfTool(
  root: string,
  current: string | undefined,
  tool: string | undefined,
  result: Initialised,
): ToolChange {
  const vendored = VENDORED.exec(current ?? '')?.[1];
  if (tool !== undefined) {
    const { spec, warning } = readToolSpec(root, tool);
    if (warning) result.warnings.push(warning);
    return { spec, remove: spec === current ? undefined : vendored };
  }
  if (current === undefined)
    throw new UsageError(`package.json does not depend on ${TOOL_NAME}`, 'name it with --tool');
  const installed = join(root, 'node_modules', TOOL_NAME);
  if (existsSync(installed) && realpathSync(installed) === realpathSync(packageRoot)) return { spec: current };
  if (vendored === undefined) {
    result.warnings.push(
      `the workflows need this version of ${TOOL_NAME}; if ${current} is older, name a newer one with --tool`,
    );
    return { spec: current };
  }
  const packed = packTool();
  if (existsSync(join(root, vendored)) && packed.equals(readFileSync(join(root, vendored)))) return { spec: current };
  // npm would not notice other content under the old name.
  const file = TARBALL.replace(/\.tgz$/, `-${createHash('sha256').update(packed).digest('hex').slice(0, 8)}.tgz`);
  return { spec: `file:${file}`, add: [file, packed], remove: file === vendored ? undefined : vendored };
}
