import { basename } from 'node:path';
import { valueAt } from '../../core/json.ts';

export const TOOL_NAME = 'mcp-roster';

/** What earlier versions wrote for a script that has changed since. */
export const EARLIER_SCRIPTS: Record<string, string[]> = {
  changeset: ['changeset'],
  'release:version': ['changeset version && npm install --package-lock-only --ignore-scripts && npm run generate'],
};

interface Manifest {
  name: string;
  version: string;
  private: true;
  scripts: Record<string, string>;
  devDependencies: Record<string, string>;
}

/**
 * The package.json of a new registry. The workflows call its scripts, which have the same names as ours. Nothing is read
 * from our own package.json, since the copy that a registry keeps has no scripts or dev dependencies.
 */
export function registryManifest(root: string, version: string, tool: string): Manifest {
  const name = basename(root)
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '');
  return {
    // A package cannot depend on one of its own name.
    name: name === '' || name === TOOL_NAME ? 'mcp-registry' : name,
    version,
    private: true,
    scripts: {
      start: 'npm run validate && npm run generate',
      validate: `${TOOL_NAME} validate`,
      generate: `${TOOL_NAME} generate`,
      check: `${TOOL_NAME} check`,
      roster: TOOL_NAME,
      changeset: `${TOOL_NAME} changeset`,
      'release:version':
        'npm run changeset -- version && npm install --package-lock-only --ignore-scripts && npm run generate',
    },
    devDependencies: {
      '@changesets/cli': '^2.31.1',
      // Changesets wants two versions of these. Unless one is named, npm 10 writes a lockfile that its `npm ci` refuses.
      '@types/node': '^20.19.43',
      [TOOL_NAME]: tool,
    },
  };
}

/** What an existing package.json lacks, as the `key=value` arguments of `npm pkg set`. */
export function missingSettings(existing: unknown, wanted: Manifest): string[] {
  const lacks = (...path: string[]): boolean => valueAt(existing, path) === undefined;
  const { start: _start, ...scripts } = wanted.scripts;
  const settings: string[] = [];
  for (const key of ['name', 'version'] as const) {
    if (lacks(key)) settings.push(`${key}=${wanted[key]}`);
  }
  for (const [name, text] of Object.entries(scripts)) {
    if (lacks('scripts', name)) settings.push(`scripts.${name}=${text}`);
  }
  for (const [name, spec] of Object.entries(wanted.devDependencies)) {
    // These are wanted only for Changesets' sake, and a project that has that already has its lockfile.
    if (name === '@types/node' && dependsOn(existing, '@changesets/cli')) continue;
    if (!dependsOn(existing, name)) settings.push(`devDependencies.${name}=${spec}`);
  }
  return settings;
}

export function dependsOn(manifest: unknown, name: string): boolean {
  return ['dependencies', 'devDependencies'].some((field) => valueAt(manifest, [field, name]) !== undefined);
}
