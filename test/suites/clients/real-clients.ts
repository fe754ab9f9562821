import { execFile, execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { PROJECT } from '../../support/cli.ts';
import { readFile, writeTree } from '../../support/registry.ts';

const VERSIONS = {
  '@anthropic-ai/claude-code': '2.1.358',
  '@github/copilot': '1.0.102',
  '@openai/codex': '0.177.3',
  '@google/gemini-cli': '0.72.0',
  'opencode-ai': '1.19.5',
};
const FOLDER = join(PROJECT, '.cache/clients');
const MODULES = join(FOLDER, 'node_modules');

const COMMANDS = {
  'claude-code': [join(MODULES, `@anthropic-ai/claude-code-linux-${process.arch}/claude`)],
  copilot: [join(MODULES, `@github/copilot-linux-${process.arch}/copilot`)],
  codex: [process.execPath, join(MODULES, '@openai/codex/bin/codex.js')],
  gemini: [process.execPath, join(MODULES, '@google/gemini-cli/bundle/gemini.js')],
  // Its install script, which is not run, would link this binary.
  opencode: [join(MODULES, `opencode-linux-${process.arch === 'x64' ? 'x64-baseline' : process.arch}/bin/opencode`)],
};

export function installClients() {
  const stamp = join(FOLDER, 'installed.json');
  if (existsSync(stamp) && readFile(stamp) === JSON.stringify(VERSIONS)) return;
  writeTree(FOLDER, { 'package.json': { private: true, dependencies: VERSIONS } });
  execFileSync('npm', ['install', '--prefix', FOLDER, '--ignore-scripts', '--no-audit', '--no-fund'], {
    stdio: 'pipe',
  });
  writeFileSync(stamp, JSON.stringify(VERSIONS));
}

/** Runs a client with no network but its own loopback, where remotes.mjs serves. It has to succeed. */
export async function runClient(client, args, place) {
  const result = await runIsolated(['remotes.mjs'], client, args, place);
  if (result.code !== 0) throw new Error(`${client} failed:\n${result.output}`);
  return result;
}

/** Runs a client inside a script of this folder, with none of our variables. Whatever it starts ends with it. */
export function runIsolated([script, ...scriptArgs], client, args, { project, home, env, bin }) {
  const isolate = ['--map-root-user', '--net', '--pid', '--fork', '--kill-child', '--mount-proc'];
  const inside = [process.execPath, join(import.meta.dirname, script), ...scriptArgs, ...COMMANDS[client], ...args];
  const options = {
    cwd: project,
    timeout: 110_000,
    killSignal: 'SIGKILL',
    env: {
      PATH: [bin, dirname(process.execPath), '/usr/bin:/bin:/usr/sbin:/sbin'].filter(Boolean).join(':'),
      HOME: home,
      npm_config_offline: 'true',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      ...env,
    },
  };
  return new Promise((resolve) => {
    const child = execFile('unshare', [...isolate, ...inside], options, (_, stdout, stderr) => {
      resolve({ code: child.exitCode, stdout, output: stripVTControlCharacters(stdout + stderr) });
    });
    child.stdin.end();
  });
}
