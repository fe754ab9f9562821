import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { cachePath } from '../../core/user-folders.ts';
import { writeFile } from '../../core/write.ts';
import type { Command } from '../process/start.ts';

// Node loads this into npx, into install scripts and into the server. npm names the last of these "npx".
const RETURN_SCRIPT = `const { env } = process;
if (env.npm_lifecycle_event === 'npx' && env.ROSTER_RETURN) {
  const { cwd, options } = JSON.parse(env.ROSTER_RETURN);
  delete env.ROSTER_RETURN;
  if (options === undefined) delete env.NODE_OPTIONS;
  else env.NODE_OPTIONS = options;
  process.chdir(cwd);
  env.PWD = cwd;
}
`;

function ensureFile(path: string, text: string): string {
  if (!existsSync(path)) writeFile(path, text);
  return path;
}

/** A folder with no project in it, for launchers that take settings and packages from the one they start in. */
export function neutralFolder(): string {
  const folder = cachePath('launch');
  // npm searches upward for a project, and this ends the search.
  ensureFile(join(folder, 'package.json'), '{ "private": true }\n');
  return folder;
}

/**
 * npx obeys the .npmrc of the project around it, prefers that project's copy of a package, and puts its
 * node_modules/.bin before PATH. So it starts in the neutral folder, and the server then moves to `cwd`, where
 * relative paths mean what the user meant.
 */
export function isolateNpx(launch: Command, cwd: string): Command {
  const folder = neutralFolder();
  const script = ensureFile(join(folder, 'return.cjs'), RETURN_SCRIPT);
  const options = launch.env.NODE_OPTIONS;
  const env = {
    ...launch.env,
    // An npx that started this tool leaves these behind.
    npm_lifecycle_event: undefined,
    npm_config_package: undefined,
    npm_config_call: undefined,
    NODE_OPTIONS: `--require "${script.replace(/["\\]/g, '\\$&')}" ${options ?? ''}`.trim(),
    ROSTER_RETURN: JSON.stringify({ cwd, options }),
  };
  return { ...launch, env, cwd: folder };
}
