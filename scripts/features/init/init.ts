import { existsSync, mkdirSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { quote } from 'shell-quote';
import { UsageError } from '../../core/errors.ts';
import { formatJson, valueAt } from '../../core/json.ts';
import { readText } from '../../core/text.ts';
import { writeFile, writeFiles } from '../../core/write.ts';
import { toDiagnostics } from '../../documents/diagnostic.ts';
import { readDocument } from '../../documents/document.ts';
import { ValidationError } from '../../documents/validation-error.ts';
import { SERVERS_FOLDER, TAXONOMY_FILE } from '../../workspace/layout.ts';
import { loadRegistry } from '../../workspace/load.ts';
import { generate } from '../generate/index.ts';
import { hasEntries, looseManagerFiles, taxonomyOf } from './existing.ts';
import { dependsOn, missingSettings, registryManifest, TOOL_NAME } from './manifest.ts';
import { templateFiles } from './templates.ts';
import { npmPermission, packTool, readToolSpec, TARBALL } from './tool.ts';

/** What `init` did. Paths are relative to the registry root. */
export interface Initialised {
  created: string[];
  /** Files that were there already, and are unchanged. */
  kept: string[];
  /** What is left for the user to do. */
  warnings: string[];
}

/** Makes a folder a registry by adding the files that it lacks. No file that exists is changed. */
export async function initRegistry(root: string, tool?: string): Promise<Initialised> {
  for (const folder of [root, join(root, 'registry')]) {
    if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false)
      throw new UsageError(`${folder} is not a folder`);
  }
  const result: Initialised = { created: [], kept: [], warnings: [] };
  const files = templateFiles();
  addPackage(root, tool, files, result);
  adoptEntries(root, files, result);

  const missing = [...files].filter(([path]) => !isPresent(root, path));
  result.kept.push(...[...files.keys()].filter((path) => isPresent(root, path)));
  writeFiles(missing.map(([path, text]) => [join(root, path), text]));
  result.created.push(...missing.map(([path]) => path));
  if (result.kept.includes('.gitignore') && !readText(join(root, '.gitignore')).includes('node_modules')) {
    result.warnings.push('add node_modules/ to .gitignore');
  }
  await addGenerated(root, result);
  return result;
}

/** Letter case is ignored, as Windows, macOS and GitHub's look for a README ignore it. */
function isPresent(root: string, path: string): boolean {
  const folder = dirname(join(root, path));
  return existsSync(folder) && readdirSync(folder).some((name) => name.toLowerCase() === basename(path).toLowerCase());
}

function addPackage(root: string, tool: string | undefined, files: Map<string, string>, result: Initialised): void {
  const existing = isPresent(root, 'package.json')
    ? readDocument(join(root, 'package.json'), 'package.json')
    : undefined;
  if (existing?.findings.length) throw new ValidationError('package.json', toDiagnostics(existing.findings));
  const value = existing?.document.value;
  const { spec, warning } = tool === undefined ? { spec: `file:${TARBALL}` } : readToolSpec(root, tool);
  if (warning) result.warnings.push(warning);
  const permission = npmPermission(spec);
  if (permission) addPermission(root, permission, files, result);

  // A catalog that was generated without a package.json has version 0.0.0, and should stay up to date.
  const manifest = registryManifest(root, existing || isPresent(root, 'generated') ? '0.0.0' : '0.1.0', spec);
  files.set('package.json', formatJson(manifest));
  if (valueAt(value, ['name']) === TOOL_NAME)
    throw new UsageError(`this is ${TOOL_NAME} itself`, 'name a folder for the new registry');
  const settings = existing ? missingSettings(value, manifest) : [];
  if (settings.length > 0) {
    result.warnings.push(`package.json lacks what the workflows need; add it with:\n  npm pkg set ${quote(settings)}`);
  }

  const isWanted = dependsOn(value, TOOL_NAME)
    ? JSON.stringify(value).includes(`"file:${TARBALL}"`)
    : tool === undefined;
  if (!isWanted || isPresent(root, TARBALL)) return;
  writeFile(join(root, TARBALL), packTool());
  result.created.push(TARBALL);
  files.set(
    'vendor/.gitignore',
    `# Many ignore lists have *.tgz, and the workflows install this one.\n!${TOOL_NAME}-*.tgz\n`,
  );
}

export function addPermission(root: string, line: string, files: Map<string, string>, result: Initialised): void {
  const [setting = ''] = line.split('=');
  if (!isPresent(root, '.npmrc'))
    files.set('.npmrc', `; npm 12 installs ${TOOL_NAME} from its URL only with this.\n${line}\n`);
  else if (!readText(join(root, '.npmrc')).includes(setting)) result.warnings.push(`add ${line} to .npmrc, for npm 12`);
}

/** Fits the templates to the entries and the taxonomy that are already there. */
function adoptEntries(root: string, files: Map<string, string>, result: Initialised): void {
  mkdirSync(join(root, 'registry'), { recursive: true });
  let { registry } = loadRegistry(root);
  const loose = hasEntries(registry) ? [] : looseManagerFiles(root);
  for (const name of loose.filter((file) => !isPresent(root, `registry/${file}`))) {
    try {
      symlinkSync(`../${name}`, join(root, 'registry', name));
      result.created.push(`registry/${name}`);
    } catch {
      result.warnings.push(`move ${name} into registry/, where it is read, and add its categories to ${TAXONOMY_FILE}`);
    }
  }
  if (loose.length > 0) registry = loadRegistry(root).registry;

  const hasTaxonomy = [TAXONOMY_FILE, `registry/${TAXONOMY_FILE}`].some((path) => isPresent(root, path));
  const derived = taxonomyOf(registry);
  if (hasTaxonomy) files.delete(TAXONOMY_FILE);
  else if (derived) files.set(TAXONOMY_FILE, formatJson(derived));
  // The example needs the template's taxonomy, and has nothing to show to people who have entries.
  if (hasTaxonomy || hasEntries(registry)) files.delete(`${SERVERS_FOLDER}/example/server.yaml`);
}

async function addGenerated(root: string, result: Initialised): Promise<void> {
  try {
    const outdated = isPresent(root, 'generated') ? await generate({ root, check: true }) : [];
    if (outdated.some(({ state }) => state !== 'missing')) {
      result.warnings.push(
        'generated/ differs from what the entries give, and was left alone; see: npm run generate -- --check',
      );
    } else {
      result.created.push(...(await generate({ root })).map(({ file }) => file));
    }
  } catch (error) {
    if (!(error instanceof ValidationError)) throw error;
    result.warnings.push(`${error.message}, so generated/ was not written; see: npm run validate`);
  }
}
