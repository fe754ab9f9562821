// From the files on one laptop to a list that its client follows, with the real Codex. Then other clients' own switches.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { roster } from '../../support/cli.ts';
import { environmentIn } from '../../support/laptop.ts';
import { entry, makeRegistry, readFile, writeTree } from '../../support/registry.ts';
import { makeMachine } from './machine.ts';
import { installClients } from './real-clients.ts';

beforeAll(installClients);

const CODEX_FILE = `# My Codex settings
[analytics]
enabled = false

[mcp_servers.notes] # for the stand-up
command = "npx"
args = ["-y", "notes-server@1.0.0"]
startup_timeout_sec = 40 # slow on Mondays

# Mine alone.
[mcp_servers.scratch]
command = "npx"
args = ["-y", "scratch-server@0.1.0"]
`;

function commandsOf({ project, folder }) {
  const env = environmentIn(folder);
  const run = (...args) => roster(args, { cwd: project, env });
  const succeed = async (...args) => {
    const result = await run(...args);
    expect(result.code, result.stdout + result.stderr).toBe(0);
    return result;
  };
  const verdicts = async (...args) => {
    const { results } = (await run('audit', '--format', 'json', ...args)).json();
    return Object.fromEntries(results.map(({ name, verdict }) => [name, verdict]));
  };
  return { run, succeed, verdicts };
}

test('import, publish, sync, a new pin and a retirement, audit, sync', async () => {
  const machine = makeMachine();
  const { run, succeed, verdicts } = commandsOf(machine);
  const started = async () => (await machine.prompt('codex')).starts.map((line) => line.replace('-y ', ''));
  const [codexFile, cursorFile] = ['.codex/config.toml', '.cursor/mcp.json'].map((path) => join(machine.home, path));
  writeTree(machine.home, {
    '.codex/config.toml': CODEX_FILE,
    '.cursor/mcp.json': { mcpServers: { tickets: { command: 'npx', args: ['-y', 'tickets-server@3.0.0'] } } },
  });
  expect(await started()).toEqual(['notes-server@1.0.0', 'scratch-server@0.1.0']);

  const root = makeRegistry();
  const catalog = join(root, 'generated/catalog.json');
  const decisions = ['--domain', 'code', '--status', 'active', '--safety-level', 'low'];
  await succeed('import', codexFile, cursorFile, ...decisions, '--root', root);
  // The review turns this one down.
  rmSync(join(root, 'registry/servers/scratch'), { recursive: true });
  await succeed('generate', '--root', root);
  await succeed('sync', '--catalog', catalog, '--client', 'codex');
  expect(await started()).toEqual(['notes-server@1.0.0', 'scratch-server@0.1.0', 'tickets-server@3.0.0']);
  expect(await verdicts(codexFile, '--catalog', catalog)).toEqual({
    notes: 'approved',
    scratch: 'unknown',
    tickets: 'approved',
  });

  const edit = (id, from, to) => {
    const path = `registry/servers/${id}/server.yaml`;
    writeTree(root, { [path]: readFile(root, path).replace(from, to) });
  };
  edit('notes', '1.0.0', '1.1.0');
  edit('tickets', 'status: active', 'status: archived');
  await succeed('generate', '--root', root);
  expect(await verdicts(codexFile, '--catalog', catalog)).toEqual({
    notes: 'outdated',
    scratch: 'unknown',
    tickets: 'retired',
  });
  expect((await run('sync', '--check')).code).toBe(1);

  await succeed('sync');
  await succeed('sync', '--check');
  expect(await started()).toEqual(['notes-server@1.1.0', 'scratch-server@0.1.0']);
  expect(readFile(codexFile)).toBe(CODEX_FILE.replace('1.0.0', '1.1.0'));
});

const SWITCH_OFF = {
  copilot: (machine) => machine.run('copilot', ['mcp', 'disable', 'muted']),
  // What /mcp disable writes. The command of that name finds no server outside a chat.
  gemini: ({ home }) => writeTree(home, { '.gemini/mcp-server-enablement.json': { muted: { enabled: false } } }),
};

test.each(Object.keys(SWITCH_OFF))(
  'a server that is switched off in %s stays off through a new pin',
  async (client) => {
    const machine = makeMachine();
    const { succeed, verdicts } = commandsOf(machine);
    const listWith = (version) => {
      const sources = (name) => [{ type: 'npm', package: name, version }];
      return makeRegistry({ kept: entry({ sources: sources('kept') }), muted: entry({ sources: sources('muted') }) });
    };
    await succeed('sync', '--root', listWith('1.0.0'), '--client', client);
    await SWITCH_OFF[client](machine);

    const root = listWith('2.0.0');
    await succeed('sync', '--root', root);
    expect(await verdicts('--root', root)).toEqual({ kept: 'approved', muted: 'disabled' });
    expect((await machine.prompt(client)).starts).toEqual(['-y kept@2.0.0']);
  },
);
