import { existsSync, readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import semver from 'semver';
import { RosterError } from '../../core/errors.ts';
import { cachePath } from '../../core/user-folders.ts';
import { listOf } from '../../core/words.ts';
import type { SetupContext } from './context.ts';
import { folderName, withSetupLock } from './folders.ts';
import { neutralFolder } from './neutral-folder.ts';
import { runTool } from './tool.ts';

export interface Crate {
  package: string;
  version?: string;
  index?: string;
  /** More arguments for `cargo install`. */
  args: string[];
}

function crateFolder(crate: Crate): string {
  return cachePath('cargo', folderName(crate.package, crate.package, crate.version, crate.index, crate.args));
}

export function installCommand(crate: Crate): [string, ...string[]] {
  const { version = 'latest', index } = crate;
  // Cargo takes a bare address for a git repository, and a sparse index only with the closing slash.
  const indexUrl = index?.endsWith('.git') ? index : index && `sparse+${index.replace(/\/?$/, '/')}`;
  const isPartial = /^\d+(\.\d+)?$/.test(version);
  return [
    'cargo',
    'install',
    '--root',
    crateFolder(crate),
    ...(crate.args.includes('--locked') ? [] : ['--locked']),
    ...(version === 'latest' ? [] : ['--version', isPartial ? `=${version}` : version]),
    ...(indexUrl ? ['--index', indexUrl] : []),
    ...crate.args,
    crate.package,
  ];
}

/** Installs a crate in the cache, and gives the path of its executable. Cargo itself installs whole or not at all. */
export async function installCrate(crate: Crate, bin: string, context: SetupContext): Promise<string> {
  const folder = crateFolder(crate);
  const installed = (): string[] => (existsSync(join(folder, 'bin')) ? readdirSync(join(folder, 'bin')) : []);
  const files = await withSetupLock(folder, context, async () => {
    if (installed().length > 0 && semver.valid(crate.version)) return installed();
    const { ok } = await runTool(installCommand(crate), context, { cwd: neutralFolder(), showOutput: true });
    if (!ok && installed().length === 0) throw new RosterError(`cargo could not install ${crate.package}`);
    if (!ok) context.report(`Cannot update ${crate.package}; using the version from before`);
    return installed();
  });
  const named = files.find((file) => file === bin || file === `${bin}.exe`);
  const file = named ?? (bin === crate.package && files.length === 1 ? files[0] : undefined);
  if (file !== undefined) return join(folder, 'bin', file);
  const names = files.map((other) => parse(other).name);
  throw new RosterError(`${crate.package} has no executable named ${bin}`, `set "bin" to ${listOf(names, 'or')}`);
}
