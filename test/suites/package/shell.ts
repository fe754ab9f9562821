import { execFile } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { git, PROJECT } from '../../support/cli.ts';
import { committed } from '../../support/git.ts';

// A user's shell has none of this checkout on its PATH.
const env = {
  ...process.env,
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.startsWith(join(PROJECT, 'node_modules')))
    .join(delimiter),
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_prefer_offline: 'true',
};

/** Runs a program that must succeed, and gives what it printed. */
export function run(cwd, program, ...args) {
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd, env, maxBuffer: 1 << 28 }, (error, stdout) =>
      error ? reject(Object.assign(new Error(`${error.message}\n${stdout}`), { stdout })) : resolve(stdout),
    );
  });
}
export const devTool = (name) => join(PROJECT, 'node_modules/.bin', name);

/** Makes `folder` what a fresh clone would be if the work tree were committed. */
export function copyProject(folder) {
  const files = git(PROJECT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((name) => name && existsSync(join(PROJECT, name))))
    cpSync(join(PROJECT, file), join(folder, file));
  return committed(folder);
}
