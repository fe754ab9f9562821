import { execFileSync } from 'node:child_process';
import { packageRoot } from '../../scripts/core/package.ts';
import { isBuildCurrent } from '../../scripts/dev/build-stamp.ts';
import { bundleReferenceServers } from './reference-servers.ts';

/** Runs once before the tests, which use dist/. */
export default function build() {
  const command = ['--import', 'tsx', 'scripts/dev/build.ts'];
  if (!isBuildCurrent()) execFileSync(process.execPath, command, { cwd: packageRoot, stdio: 'inherit' });
  bundleReferenceServers();
}
