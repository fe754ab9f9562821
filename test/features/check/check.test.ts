import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { git, roster } from '../../support/cli.ts';
import { commitAll, committed } from '../../support/git.ts';
import { eventLog, scripted, server } from '../../support/probe.ts';
import { entry, makeRegistry, readFile, scratch, writeTree } from '../../support/registry.ts';

const NOTES = 'registry/servers/notes/server.yaml';

async function check(root, ...flags) {
  const run = await roster(['check', ...flags], { cwd: root, env: { ROSTER_HOME: scratch() } });
  const steps = [...run.stdout.matchAll(/^(passed|failed|skipped) +(validate|generate|diff|probe) /gm)];
  return {
    ...run,
    steps: steps.map(([, result, step]) => `${step} ${result}`),
    next: /^Next: (.*)/m.exec(run.stdout)?.[1],
  };
}

/** A sound registry on a branch, with these files changed. */
async function branchWith(files) {
  const root = makeRegistry({ ledger: entry() }, { 'package.json': { name: 'ours', version: '1.0.0' } });
  await roster(['generate', '--root', root]);
  git(committed(root), 'switch', '--create', 'work');
  return writeTree(root, files);
}

const changesets = (root) => readdirSync(join(root, '.changeset')).map((name) => readFile(root, '.changeset', name));

test('a new server fails until --write, which a second time changes nothing', async () => {
  const root = await branchWith({ [NOTES]: server(scripted()) });
  const before = await check(root);
  expect(before).toMatchObject({ code: 1, next: 'npm run check -- --write' });
  expect(before.steps).toEqual(['validate passed', 'generate failed', 'diff passed', 'probe passed']);
  expect(before.stderr).toContain("Probing notes. This runs a local server's own code");
  expect(git(root, 'status', '--short')).toBe('?? registry/servers/notes/\n');

  expect(await check(root, '--write')).toMatchObject({ code: 0, next: 'commit everything, and open a pull request' });
  expect(readFile(root, 'generated/tools.ts')).toContain('notes.echo');
  expect(changesets(root)).toEqual([expect.stringMatching(/"ours": minor.*- notes: new server with 1 tool\n/s)]);
  expect(changesets(root)[0]).not.toContain('input_schema');

  expect((await check(commitAll(root), '--write')).code).toBe(0);
  expect(git(root, 'status', '--short')).toBe('');
});

test('the changeset follows the branch through a rename and an undoing, unless a person reworded it', async () => {
  const root = await branchWith({ [NOTES]: entry() });
  await check(root, '--write', '--no-probe');
  git(root, 'branch', '--move', 'renamed');
  writeTree(root, { 'registry/servers/ledger/server.yaml': entry({ status: 'archived' }) });
  expect((await check(root, '--no-probe')).steps).toContain('diff failed');
  expect((await check(root, '--write', '--no-probe')).code).toBe(0);
  expect(changesets(root)).toEqual([expect.stringContaining('"ours": major')]);

  const [name] = readdirSync(join(root, '.changeset'));
  const written = readFile(root, '.changeset', name);
  writeTree(root, { [`.changeset/${name}`]: '---\nours: major\n---\n\nThe ledger has closed.\n' });
  await check(root, '--write', '--no-probe');
  expect(changesets(root)).toEqual([expect.stringContaining('The ledger has closed.')]);

  writeTree(root, { [`.changeset/${name}`]: written });
  git(root, 'checkout', 'registry');
  rmSync(join(root, NOTES, '..'), { recursive: true });
  await check(root, '--write', '--no-probe');
  expect(git(root, 'status', '--short')).toBe('');
});

test('with an error in the registry, --write starts nothing and writes nothing', async () => {
  const { log, events } = eventLog();
  const root = await branchWith({ [NOTES]: server(scripted({ log }), { domain: 'Finance' }) });
  const result = await check(root, '--write');
  expect(result.steps).toEqual(['validate failed', 'generate skipped', 'diff skipped', 'probe skipped']);
  expect(result).toMatchObject({ code: 1, next: expect.stringContaining('validate -- --fix') });
  expect([events(), git(root, 'status', '--short')]).toEqual([[], '?? registry/servers/notes/\n']);
});

test('a server that crashes gets no lock, and the others are written whole', async () => {
  const broken = 'registry/servers/broken';
  const root = await branchWith({
    [NOTES]: server(scripted()),
    [`${broken}/server.yaml`]: server(scripted({ exit: 3 })),
  });
  const result = await check(root, '--write');
  expect(result.steps).toEqual(['validate passed', 'generate passed', 'diff passed', 'probe failed']);
  expect(result).toMatchObject({ code: 1, next: expect.stringContaining('mend broken') });
  expect(readdirSync(join(root, broken))).toEqual(['server.yaml']);
});

test('a server whose tools differ at each start fails here, as it would in CI', async () => {
  const script = `import { argv } from 'node:process';
argv[2] = JSON.stringify({ tools: [{ name: 'now', description: String(process.pid), inputSchema: { type: 'object' } }] });
await import(argv[3]);`;
  const { command, args } = scripted();
  const source = { type: 'command', command, cwd: 'servers/clock', args: ['main.mjs', '{}', args[0]] };
  const root = await branchWith({ [NOTES]: server(source), 'servers/clock/main.mjs': script });
  expect(await check(root, '--write')).toMatchObject({ code: 1, stdout: expect.stringContaining('drift') });
});

test('--format json is all that is printed, and --only does one job', async () => {
  const root = await branchWith({ [NOTES]: server(scripted()) });
  expect((await check(root, '--format', 'json')).json()).toMatchObject({
    ok: false,
    next: 'npm run check -- --write',
    steps: [
      { step: 'validate', result: 'passed', report: { counts: { servers: 2 } } },
      {
        step: 'generate',
        result: 'failed',
        report: { files: expect.arrayContaining([{ file: 'generated/catalog.json', state: 'stale' }]) },
      },
      { step: 'diff', report: { bump: 'minor' } },
      { step: 'probe', report: { results: [{ id: 'notes', verdict: 'ok' }] } },
    ],
  });
  expect(await check(root, '--only', 'diff')).toMatchObject({ code: 0, steps: ['diff passed'], next: undefined });
});

test("the base is the remote's default branch, else main or master, and without one it says so", async () => {
  const origin = await branchWith({ [NOTES]: entry() });
  commitAll(origin);
  const clone = scratch();
  git(clone, 'clone', origin, '.');
  git(clone, 'branch', 'main', 'origin/main');
  const bumpIn = async (root) => (await check(root, '--only', 'diff', '--format', 'json')).json().steps[0].report.bump;
  expect(await bumpIn(clone)).toBe('none');
  git(origin, 'branch', '--move', 'main', 'master');
  expect(await bumpIn(origin)).toBe('minor');
  expect(await check(makeRegistry({ ledger: entry() }))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--base'),
  });
});
