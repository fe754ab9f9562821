import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import spawn from 'cross-spawn';
import semver from 'semver';
import { RosterError } from '../../core/errors.ts';
import { formatJson } from '../../core/json.ts';
import { packageManifest, packageRoot, packageVersion } from '../../core/package.ts';
import { writeFile } from '../../core/write.ts';
import { TOOL_NAME } from './manifest.ts';

/** Where a registry keeps its copy of the tool. */
export const TARBALL = `vendor/${TOOL_NAME}-${packageVersion}.tgz`;

/**
 * Packs the tool that is running, from a copy of its built files. The copy has no scripts, because npm would run
 * `prepare`, which needs the sources and the dev dependencies that an installed package lacks.
 */
export function packTool(): Buffer {
  const { scripts: _scripts, devDependencies: _devDependencies, ...manifest } = packageManifest;
  const scratch = mkdtempSync(join(tmpdir(), 'mcp-roster-pack-'));
  try {
    for (const name of [...manifest.files, 'README.md'].filter((file) => existsSync(join(packageRoot, file)))) {
      cpSync(join(packageRoot, name), join(scratch, name), { recursive: true, dereference: true });
    }
    writeFile(join(scratch, 'package.json'), formatJson(manifest));
    const flags = [
      '--offline',
      '--no-update-notifier',
      '--no-dry-run',
      '--loglevel=error',
      '--cache=.npm',
      '--pack-destination=.',
    ];
    const { error, status, stderr } = spawn.sync('npm', ['pack', scratch, ...flags], {
      cwd: scratch,
      encoding: 'utf8',
    });
    if (error || status !== 0) {
      throw new RosterError(
        `npm could not pack ${TOOL_NAME}: ${error?.message ?? stderr.trim()}`,
        'name a git URL or a tarball with --tool',
      );
    }
    return readFileSync(join(scratch, `${TOOL_NAME}-${packageVersion}.tgz`));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The dependency that `--tool` stands for, and a warning if it would not install on another machine. */
export function readToolSpec(root: string, given: string): { spec: string; warning?: string } {
  // The user's path starts from where they are, and npm's from the package.json.
  const isPathFromHere = !isAbsolute(given) && /^\.|\.tgz$/.test(given) && existsSync(given);
  const spec = isPathFromHere ? `file:${relative(root, resolve(given)).replaceAll(sep, '/')}` : given;
  if (isAbsolute(spec) || /^(git\+file:|(file:)?(\/|~\/|\.\.|[A-Za-z]:[\\/]))/.test(spec)) {
    return {
      spec,
      warning: `${spec} exists only on this machine, so the workflows cannot install it; leave out --tool to keep a copy in the registry`,
    };
  }
  if (semver.validRange(spec) !== null || /^[\w-]+$/.test(spec)) {
    return {
      spec,
      warning: `"${spec}" makes npm fetch ${TOOL_NAME} by name, which is safe only from a package registry of your own: it is not on npm`,
    };
  }
  return { spec };
}

/** The line of .npmrc without which npm 12 refuses to install this dependency, if it needs one. */
export function npmPermission(spec: string): string | undefined {
  if (/^(git[+:@]|github:|gitlab:|bitbucket:|[\w-]+\/[\w.-]+(#|$))|^https?:.*\.git(#|$)/.test(spec))
    return 'allow-git=root';
  return /^https?:/.test(spec) ? 'allow-remote=root' : undefined;
}
