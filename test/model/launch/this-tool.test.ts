import { expect, test } from 'vitest';
import { launcherServer } from '../../../scripts/clients/launcher.ts';
import { installedLauncher, withThisInstallation } from '../../../scripts/model/launch/this-installation.ts';
import { CLI } from '../../support/cli.ts';

const LOCATOR = ['--root', '/srv/registry'];

test.each([
  ['reads the same catalog', ['gateway'], [CLI, 'gateway', ...LOCATOR]],
  ['keeps a catalog of its own', ['gateway', '--catalog=all.json'], [CLI, 'gateway', '--catalog=all.json']],
  ['keeps --env-file from Node', ['gateway', '--env-file=a'], ['--', CLI, 'gateway', '--env-file=a', ...LOCATOR]],
])('started by run or by a config, this tool %s', (_, args, expected) => {
  const byRun = withThisInstallation({ command: 'mcp-roster', args, env: {} }, LOCATOR);
  const byConfig = launcherServer(installedLauncher(LOCATOR), { args: args.map((word) => [word]), env: {} }, []);
  expect([byRun.command, ...byRun.args]).toEqual([process.execPath, ...expected]);
  expect([byConfig.command, ...byConfig.args].flat()).toEqual([process.execPath, ...expected]);
});
