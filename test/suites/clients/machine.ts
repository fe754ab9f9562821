// An engineer's machine under managed settings, and what each real client does on it.
import { chmodSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, PROJECT } from '../../support/cli.ts';
import { readFile, scratch, writeTree } from '../../support/registry.ts';
import { runIsolated } from './real-clients.ts';

export const ORIGIN = 'http://127.0.0.1:4003';
const MEMORY = join(PROJECT, 'node_modules/@modelcontextprotocol/server-memory/dist/index.js');
// Copilot CLI unpacks itself on its first start, which takes longer than a test.
const CACHE = join(PROJECT, '.cache/clients/unpacked');

/** What makes each client start its servers and send one request to the model on loopback. */
const PROMPTS = {
  'claude-code': [['-p', 'hi'], { ANTHROPIC_BASE_URL: ORIGIN, ANTHROPIC_API_KEY: 'none' }],
  copilot: [['-p', 'hi'], { COPILOT_PROVIDER_BASE_URL: ORIGIN, COPILOT_MODEL: 'gpt-4.1' }],
  codex: [
    [
      // By default it does not hold its first request back for a server that is still starting.
      ...['-c', 'mcp_optional_startup_grace_ms=60000'],
      ...['exec', '--skip-git-repo-check', '-c', 'model_provider="local"', '-c', 'model="local"', '-c'],
      ...[`model_providers.local={name="local",base_url="${ORIGIN}",wire_api="responses"}`, 'hi'],
    ],
    {},
  ],
  gemini: [['-m', 'gemini-2.5-flash', '-p', 'hi'], { GOOGLE_GEMINI_BASE_URL: ORIGIN, GEMINI_API_KEY: 'none' }],
};

export function makeMachine() {
  const folder = scratch();
  const [etc, home, project, bin, temporary] = ['etc', 'home', 'project', 'bin', 'tmp'].map((name) => {
    mkdirSync(join(folder, name));
    return join(folder, name);
  });
  // There is no index to fetch from, so this npx notes its arguments and then is the real memory server.
  const programs = {
    npx: `echo "$*" >> '${folder}/starts.txt'\nexec node '${MEMORY}'`,
    'mcp-roster': `exec node -- '${CLI}' "$@"`,
  };
  for (const [name, script] of Object.entries(programs)) {
    writeTree(bin, { [name]: `#!/bin/sh\n${script}\n` });
    chmodSync(join(bin, name), 0o755);
  }
  writeTree(home, {
    '.codex/config.toml': '[analytics]\nenabled = false\n',
    '.gemini/trustedFolders.json': { [project]: 'TRUST_FOLDER' },
    '.gemini/settings.json': {
      privacy: { usageStatisticsEnabled: false },
      security: { auth: { selectedType: 'gemini-api-key' } },
    },
  });

  const takeLines = (name) => {
    const lines = existsSync(join(folder, name)) ? readFile(folder, name).trimEnd().split('\n') : [];
    rmSync(join(folder, name), { force: true });
    return lines;
  };
  const run = async (client, args, env) => {
    const place = { project, home, bin, env: { TMPDIR: temporary, XDG_CACHE_HOME: CACHE, ...env } };
    const result = await runIsolated(['managed-machine.mjs', folder], client, args, place);
    const requests = takeLines('requests.jsonl').map((line) => JSON.parse(line));
    return { ...result, starts: [...new Set(takeLines('starts.txt'))].sort(), requests };
  };
  const prompt = (client, env) => run(client, PROMPTS[client][0], { ...PROMPTS[client][1], ...env });
  return { folder, etc, home, project, run, prompt };
}
