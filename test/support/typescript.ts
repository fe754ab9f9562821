import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { PROJECT } from './cli.ts';

/** What `tsc --strict` says of these files: nothing when they compile. */
export function typeErrors(cwd, ...files) {
  const flags = ['--strict', '--noEmit', '--module', 'nodenext', '--allowImportingTsExtensions', '--types', ''];
  // Reading the browser's types would take several times as long as the check.
  flags.push('--lib', 'es2023', '--skipDefaultLibCheck');
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [join(PROJECT, 'node_modules/typescript/bin/tsc'), ...flags, ...files],
    { cwd, encoding: 'utf8', maxBuffer: Number.POSITIVE_INFINITY },
  );
  return status === 0 ? '' : stdout + stderr || 'tsc failed';
}
