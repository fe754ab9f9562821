import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { bundleCommand } from '../../../scripts/runtime/setup/manifest.ts';
import { scratch, writeTree } from '../../support/registry.ts';

function commandOf(config, user_config = {}, given = {}) {
  const folder = writeTree(scratch(), {
    'manifest.json': { server: { mcp_config: { command: 'node', ...config } }, user_config },
  });
  return { ...bundleCommand(folder, given), folder };
}

test("this platform's override replaces the fields that it has", () => {
  const platform_overrides = {
    [process.platform]: { args: ['${__dirname}${/}own.js'], env: { B: '2' } },
    other: { command: 'no' },
  };
  const { folder, ...start } = commandOf({ args: ['base.js'], env: { A: '1' }, platform_overrides });
  expect(start).toEqual({ command: 'node', args: [join(folder, 'own.js')], env: { B: '2' } });
});

test('a setting comes from its name in capitals, from the variable that it fills, or from its default', () => {
  const settings = {
    apiKey: { required: true },
    team: {},
    folder: { default: '${HOME}/notes' },
    safe: { default: false },
  };
  const config = {
    args: ['${user_config.apiKey}', '${user_config.team}', '${user_config.folder}', '${user_config.safe}'],
    env: { DEMO_TEAM: '${user_config.team}' },
  };
  const { args } = commandOf(config, settings, { API_KEY: '$& ${HOME}', DEMO_TEAM: 'red' });
  expect(args).toEqual(['$& ${HOME}', 'red', `${homedir()}/notes`, 'false']);
});

test('an unset setting vanishes with its flag, and a list repeats', () => {
  const args = ['--size', '${user_config.size}', '--quiet', '--size=${user_config.size}', '--dir=${user_config.dirs}'];
  const start = commandOf(
    { args, env: { SIZE: '${user_config.size}' } },
    { size: {}, dirs: { multiple: true } },
    { DIRS: `a${delimiter}b` },
  );
  expect([start.args, start.env]).toEqual([['--quiet', '--dir=a', '--dir=b'], {}]);
});

test('required settings with no value are named together', () => {
  const settings = { api_key: { required: true }, host: { required: true }, port: { required: true, default: 80 } };
  expect(() => commandOf({}, settings)).toThrow('the bundle needs a value for API_KEY and HOST');
});

test('a manifest with no command is refused', () => {
  expect(() => commandOf({ command: undefined })).toThrow('in server.mcp_config, it has no "command"');
});
