import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { PROJECT } from './support/cli.ts';
import { readFile } from './support/registry.ts';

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
    expect(permissions).toBeUndefined();
    expect(steps[0].with['persist-credentials']).toBe(false);
  }
});
