import { readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { RosterError } from '../../core/errors.ts';
import { isObject, valueAt } from '../../core/json.ts';
import { oneLine } from '../../core/printable.ts';
import { listOf } from '../../core/words.ts';
import { writeFile } from '../../core/write.ts';
import { parseDocument, readDocument } from '../../documents/document.ts';
import type { StartConfig } from '../../runtime/setup/start-config.ts';
import { readMetadata } from '../../runtime/setup/start-instructions.ts';
import { lastWords, runTool, type ToolResult } from '../../runtime/setup/tool.ts';
import { type InstallContext, type Installed, install } from './install.ts';

// By default npm takes over a minute to admit that a registry is down.
const NPM_OPTIONS = [
  '--ignore-scripts',
  '--no-audit',
  '--no-fund',
  '--json',
  '--fetch-retries=1',
  '--fetch-retry-mintimeout=500',
];
const LOOKUP_FAILURE =
  /^(E\d{3}|ECONN|ENOTFOUND|EAI_|ETIMEDOUT|ESOCKET|E(NET|HOST)UNREACH|ENEEDAUTH|ENOTCACHED|FETCH_ERROR)|CERT/;

/** Installs a package without running its scripts. It starts by its metadata.json, else by its executable. */
export function installPackage(name: string, version: string | undefined, context: InstallContext): Promise<Installed> {
  const spec = `${name}@${version ?? 'latest'}`;
  return install(context, async (draft) => {
    context.report(`Installing ${spec}`);
    // Without a package.json here, npm would install into a project further up.
    writeFile(join(draft, 'package.json'), '{ "name": "mcp-server-install", "private": true }\n');
    const result = await runTool(['npm', 'install', ...NPM_OPTIONS, spec], context, { cwd: draft });
    if (!result.ok) throw installError(spec, result);

    const inner = join('node_modules', name);
    const folder = join(draft, inner);
    const manifest = readDocument(join(folder, 'package.json'), 'package.json').document.value;
    const config =
      readMetadata(folder, { name: context.name, origin: name, env: {} }, context.warn) ??
      executableOf(name, manifest, folder);
    return { identity: [name, valueAt(manifest, ['version'])], inner, config };
  });
}

function installError(spec: string, result: ToolResult): RosterError {
  const error = valueAt(parseDocument('npm', result.stdout, { syntax: 'json' }).document.value, ['error']);
  const code = String(valueAt(error, ['code']) ?? '');
  const summary = String(valueAt(error, ['summary']) ?? '');
  const said = summary === '' ? lastWords(result) : `\n  ${oneLine(summary)}`;
  if (['E404', 'ETARGET', 'ENOVERSIONS'].includes(code)) {
    return new RosterError(
      `package not found: ${spec}${said}`,
      'check its name and version; a catalog id needs a registry, --root or --catalog',
    );
  }
  if (LOOKUP_FAILURE.test(code)) {
    return new RosterError(
      `registry lookup failed for ${spec}${said}`,
      "check the network, and npm's registry and login settings",
    );
  }
  return new RosterError(`npm could not install ${spec}${said}`);
}

/** The one that npx would pick: the only one, or the one named after the package. */
function executableOf(name: string, manifest: unknown, folder: string): StartConfig {
  const bin = valueAt(manifest, ['bin']) ?? {};
  const bins = isObject(bin) ? bin : { [name]: bin };
  const files = [...new Set(Object.values(bins))];
  const chosen = files.length === 1 ? files[0] : valueAt(bins, [posix.basename(name)]);
  // Joined to "/" first, so that ".." cannot leave the package.
  const file = `.${posix.join('/', String(chosen).replaceAll('\\', '/'))}`;
  if (typeof chosen !== 'string' || !statSync(join(folder, file), { throwIfNoEntry: false })?.isFile()) {
    const instead =
      chosen === undefined && files.length > 1 ? `several executables (${listOf(Object.keys(bins))})` : 'no executable';
    throw new RosterError(
      `missing metadata.json: ${name} has none, and ${instead}`,
      'give "command" and "args" instead',
    );
  }
  // Windows reads no "#!" line.
  const isScript =
    /\.[cm]?js$/.test(file) || /^#!.*\bnode\b/.test(readFileSync(join(folder, file)).toString('utf8', 0, 200));
  return isScript ? { command: process.execPath, args: [file], env: {} } : { command: file, args: [], env: {} };
}
