import { existsSync, rmSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { globSync } from 'glob';
import { RosterError } from '../../core/errors.ts';
import { asList, canonicalJson, isObject, type JsonObject, valueAt } from '../../core/json.ts';
import { listOf } from '../../core/words.ts';
import { readDocument } from '../../documents/document.ts';
import { DEPENDENCY_FIELDS } from '../../model/launch/own-package.ts';
import type { SetupContext } from './context.ts';
import { withSetupLock } from './folders.ts';
import { lastWords, runTool } from './tool.ts';

/** npm's own record of what is installed. It is written last, so an install that was cut off has none. */
const INSTALLED = 'node_modules/.package-lock.json';
// `npm run -s` hands its silence down, and by default npm takes over a minute to admit that a registry is down.
const OPTIONS = ['--loglevel=error', '--no-audit', '--no-fund', '--fetch-retries=1', '--fetch-retry-mintimeout=500'];

/** An npm package in a registry's own repository. `folder` is relative to `root`. */
export interface OwnPackage {
  root: string;
  folder: string;
}

/** The lockfile that covers a package, relative to the root: the root's for a workspace, and otherwise its own. */
export function lockfileOf({ root, folder }: OwnPackage): string {
  const project = workspacesOf(root).includes(folder) ? '.' : folder;
  const shrinkwrap = posix.join(project, 'npm-shrinkwrap.json');
  return existsSync(join(root, shrinkwrap)) ? shrinkwrap : posix.join(project, 'package-lock.json');
}

function workspacesOf(root: string): string[] {
  const setting = objectIn(root, 'package.json').workspaces;
  const patterns = asList(valueAt(setting, ['packages']) ?? setting ?? []).map(String);
  const ignore = patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1));
  return globSync(patterns, { cwd: root, ignore, posix: true });
}

/** Writes the lockfile of a new package. It installs nothing, and runs no package's code. */
export async function lockOwnPackage(own: OwnPackage, context: SetupContext): Promise<void> {
  const lockfile = lockfileOf(own);
  const flags = ['--package-lock-only', '--ignore-scripts', ...OPTIONS];
  const result = await runTool(['npm', 'install', ...flags], context, { cwd: join(own.root, dirname(lockfile)) });
  if (!result.ok) throw new RosterError(`npm could not write ${lockfile}${lastWords(result)}`);
}

/** Installs what a package's lockfile lists, unless just that is installed already. */
export async function installOwnPackage(own: OwnPackage, context: SetupContext): Promise<void> {
  const { root, folder } = own;
  const lockfile = lockfileOf(own);
  const project = posix.dirname(lockfile);
  const manifest = objectIn(root, folder, 'package.json');
  const where = project === '.' ? 'the registry root' : project;
  const hint = `run "npm install" in ${where}, and commit ${lockfile}`;

  if (!existsSync(join(root, lockfile))) {
    // They may have come from another package manager, or from the registry's own package.json.
    const isFound = (name: string): boolean =>
      [folder, '.'].some((at) => existsSync(join(root, at, 'node_modules', name)));
    const missing = Object.keys(objectAt(manifest, 'dependencies')).filter((name) => !isFound(name));
    if (missing.length === 0) return;
    throw new RosterError(`${folder} needs ${listOf(missing)}, and has no lockfile to install from`, hint);
  }

  const lock = objectIn(root, lockfile);
  const locked = objectAt(lock, 'packages');
  // A lockfile of npm 6 has no such list, and leaves the comparison to `npm ci`.
  const isListed = isObject(lock.packages) || project === '.';
  if (isListed && !hasSameDependencies(manifest, objectAt(locked, posix.relative(project, folder)))) {
    throw new RosterError(`${lockfile} does not match ${folder}/package.json`, hint);
  }

  const cwd = join(root, project);
  if (isInstalled(cwd, locked)) return;
  await withSetupLock(join(cwd, 'node_modules'), context, async () => {
    if (isInstalled(cwd, locked)) return;
    context.report(`Installing the packages of ${folder} from ${lockfile}`);
    // At the root, `npm ci` would first delete node_modules, from which this tool is running.
    const verb = project === '.' ? ['install', '--no-save'] : ['ci'];
    try {
      const flags = ['--include=dev', '--prefer-offline', ...OPTIONS];
      const result = await runTool(['npm', ...verb, ...flags], context, { cwd });
      if (!result.ok) throw new RosterError(`npm could not install from ${lockfile}${lastWords(result)}`);
    } catch (error) {
      // The package's own scripts run after the record is written, and have to run again.
      rmSync(join(cwd, INSTALLED), { force: true });
      throw error;
    }
  });
}

function hasSameDependencies(manifest: JsonObject, locked: JsonObject): boolean {
  const all = (lists: JsonObject): string =>
    canonicalJson(Object.assign({}, ...DEPENDENCY_FIELDS.map((field) => objectAt(lists, field))));
  return all(manifest) === all(locked);
}

function isInstalled(project: string, locked: JsonObject): boolean {
  if (!existsSync(join(project, INSTALLED))) return false;
  const installed = objectAt(objectIn(project, INSTALLED), 'packages');
  return Object.keys(locked).every((path) => {
    const [wanted, found] = [objectAt(locked, path), installed[path]];
    if (!path.includes('node_modules/')) return true;
    if (!isObject(found)) return wanted.optional === true || wanted.devOptional === true;
    return found.version === wanted.version && (wanted.integrity === undefined || found.integrity === wanted.integrity);
  });
}

/** Empty for a file that is missing or does not parse. */
function objectIn(...path: string[]): JsonObject {
  const { value } = readDocument(join(...path), join(...path)).document;
  return isObject(value) ? value : {};
}

function objectAt(parent: JsonObject, key: string): JsonObject {
  const value = valueAt(parent, [key]);
  return isObject(value) ? value : {};
}
