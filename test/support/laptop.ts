import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseYaml } from 'yaml';
import { loadRegistryCatalog } from '../../scripts/index.ts';
import { roster } from './cli.ts';
import { makeRegistry, readFile, scratch, writeTree } from './registry.ts';

/** Keeps every client's files, and our own state, below `folder`. */
export function environmentIn(folder) {
  const unset = ['XDG_CONFIG_HOME', 'CODEX_HOME', 'COPILOT_HOME', 'CLAUDE_CONFIG_DIR'].map((name) => [name, undefined]);
  return { HOME: join(folder, 'home'), ROSTER_HOME: join(folder, 'state'), ...Object.fromEntries(unset) };
}

/** An engineer's home and project, with these files below them. `publish` replaces the catalog that they follow. */
export function laptop(files = {}) {
  const folder = writeTree(scratch(), { 'home/.keep': '', 'project/.keep': '', ...files });
  const env = environmentIn(folder);
  const cwd = join(folder, 'project');
  const catalog = join(folder, 'catalog.json');
  return {
    folder,
    catalog,
    options: { cwd, env },
    run: (line, more = {}) =>
      roster(
        line.split(' ').map((word) => (word === 'CATALOG' ? catalog : word)),
        { cwd, ...more, env: { ...env, ...more.env } },
      ),
    text: (path) => (existsSync(join(folder, path)) ? readFile(folder, path) : undefined),
    json: (path) => JSON.parse(readFile(folder, path)),
    write: (more) => writeTree(folder, more),
    publish(servers, settings = {}) {
      writeTree(folder, {
        'catalog.json': loadRegistryCatalog({ root: makeRegistry(servers, { 'registry/config.yaml': settings }) }),
      });
    },
  };
}

/** Imports these files, and those of `beside` are only there. `entries` are by id, less what every entry has. */
export async function imported(files, beside = {}) {
  const cwd = writeTree(scratch(), { ...files, ...beside });
  const root = makeRegistry();
  const decisions = ['--domain', 'code', '--status', 'active', '--safety-level', 'low'];
  const result = await roster(['import', ...Object.keys(files), ...decisions, '--format', 'json', '--root', root], {
    cwd,
  });
  const report = result.stdout === '' ? { imported: [], diagnostics: [] } : result.json();
  const entries = report.imported.map((id) => {
    const { name, description, domain, safety_level, ...rest } = parseYaml(
      readFile(root, 'registry/servers', id, 'server.yaml'),
    );
    return [id, rest];
  });
  return {
    ...result,
    ...report,
    root,
    cwd,
    entries: Object.fromEntries(entries),
    said: report.diagnostics.map(({ message }) => message).join('\n'),
  };
}
