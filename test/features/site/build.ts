import { join } from 'node:path';
import { globSync } from 'glob';
import { expect } from 'vitest';
import { roster } from '../../support/cli.ts';
import { readFile, scratch } from '../../support/registry.ts';

/** Runs `site` into a new folder, and expects it to succeed. */
export async function buildSite(...args) {
  const out = join(scratch(), 'site');
  const { code, stderr } = await roster(['site', '--out', out, ...args]);
  expect(code, stderr).toBe(0);
  const files = globSync('**', { cwd: out, nodir: true, dot: true, posix: true }).sort();
  return { out, stderr, files, read: (path) => readFile(out, path), json: (path) => JSON.parse(readFile(out, path)) };
}

const ENTITIES = { quot: '"', '#39': "'", lt: '<', gt: '>', amp: '&' };

/** What a reader sees of some HTML. */
export function textOf(html) {
  return html.replace(/<[^>]*>/g, '').replace(/&(quot|#39|lt|gt|amp);/g, (_, name) => ENTITIES[name]);
}
