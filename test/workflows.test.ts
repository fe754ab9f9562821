import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { PROJECT } from './support/cli.ts';
import { commitAll, committed } from './support/git.ts';
import { readFile, scratch, writeTree } from './support/registry.ts';

const FOLDER = join(PROJECT, '.github/workflows');
const workflows = Object.fromEntries(readdirSync(FOLDER).map((name) => [name, parse(readFile(FOLDER, name))]));

test.each(Object.entries(workflows))('%s uses no secret, and no script holds an expression', (_, workflow) => {
  expect(workflow.permissions).toEqual({ contents: 'read' });
  expect(JSON.stringify(workflow)).not.toMatch(/secrets\.|pull_request_target/);
  const jobs = Object.values(workflow.jobs);
  expect(jobs.flatMap(({ steps }) => steps).filter(({ run }) => run?.includes('${{'))).toEqual([]);
  if (!('pull_request' in workflow.on || 'schedule' in workflow.on)) return;
  // These run strangers' code.
  for (const { permissions, steps } of jobs) {
    const startsNothing = steps.some(({ run }) => run?.includes('--from-proof'));
    if (!startsNothing) expect(permissions).toBeUndefined();
    for (const step of steps.filter(({ uses }) => uses?.startsWith('actions/checkout')))
      expect(step.with['persist-credentials']).toBe(false);
  }
});

test('every action is pinned by its commit', () => {
  const steps = Object.values(workflows).flatMap(({ jobs }) => Object.values(jobs).flatMap((job) => job.steps));
  expect(steps.filter(({ uses }) => uses && !/@[0-9a-f]{40}$/.test(uses))).toEqual([]);
});

test('the required checks keep their names, and report in a merge queue', () => {
  const { on, jobs } = workflows['pull-request.yml'];
  expect(Object.keys(jobs)).toEqual(['validate', 'diff', 'probe']);
  for (const job of Object.values(jobs)) expect([undefined, "github.event_name != 'push'"]).toContain(job.if);
  for (const triggers of [on, workflows['toolchain.yml'].on]) expect(triggers).toHaveProperty('merge_group');
});

test("the site is built under the path of the repository's Pages", () => {
  const programs = writeTree(scratch(), {
    gh: '#!/bin/sh\necho https://example.com/roster/',
    npm: '#!/bin/sh\necho "$@"',
  });
  for (const name of ['gh', 'npm']) chmodSync(join(programs, name), 0o755);
  const { run } = workflows['pages.yml'].jobs.build.steps.findLast((step) => step.run);
  const env = { PATH: programs + delimiter + process.env.PATH };
  expect(spawnSync('bash', ['-ec', run], { env, encoding: 'utf8' }).stdout).toContain('--base-path /roster/\n');
});

describe("the tool's own checks", () => {
  const { changes, toolchain, ...others } = workflows['toolchain.yml'].jobs;
  const runScript = (job, cwd, env) =>
    spawnSync('bash', ['-e', '-c', job.steps.at(-1).run], { cwd, env: { ...process.env, ...env } }).status;

  function areRunFor(event, files) {
    const root = committed(writeTree(scratch(), { 'README.md': 'Before' }));
    commitAll(writeTree(root, Object.fromEntries(files.map((file) => [file, 'After']))));
    expect(runScript(changes, root, { GITHUB_EVENT_NAME: event, GITHUB_OUTPUT: 'output' })).toBe(0);
    return JSON.parse(readFile(root, 'output').replace('tool=', ''));
  }

  const DATA = [
    'registry/servers/ledger/server.yaml',
    'registry/tools_registry.json',
    'domains_taxonomy.json',
    'schemas/tools/ledger/input.json',
    'servers/ledger/package.json',
    'servers/catalog-sync/index.ts',
    'generated/catalog.json',
    '.changeset/ledger.md',
  ];

  test('are skipped for a pull request that touches only data', () => {
    expect(areRunFor('pull_request', DATA)).toBe(false);
  });

  test('are run for every push', () => {
    expect(areRunFor('push', DATA)).toBe(true);
  });

  test.each([
    'scripts/index.ts',
    'servers/catalog/main.ts',
    'schemas/format/server.schema.json',
    'schemas/tools/catalog/list.input.json',
    'package-lock.json',
    '.changeset/config.json',
    '.github/workflows/probe.yml',
  ])('are run when %s changes along with data', (file) => {
    expect(areRunFor('pull_request', [...DATA, file])).toBe(true);
  });

  test('end in one check, which waits for every job and always reports', () => {
    expect(workflows['toolchain.yml'].on.pull_request).toBeNull();
    expect(toolchain).toMatchObject({ if: 'always()', needs: ['changes', ...Object.keys(others)] });
  });

  test.each([
    ['passes when only data changed', 'false', 'skipped', 'skipped', 0],
    ['passes when every test did', 'true', 'success', 'success', 0],
    ['fails with a test', 'true', 'failure', 'success', 1],
    ['fails when a suite was cancelled', 'true', 'success', 'cancelled', 1],
    ['fails when the changes could not be compared', '', 'skipped', 'skipped', 1],
  ])('that check %s', (_, TOOL, TEST, SUITE, status) => {
    expect(runScript(toolchain, PROJECT, { TOOL, TEST, SUITE })).toBe(status);
  });
});
