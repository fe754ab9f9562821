import { UsageError } from '../core/errors.ts';
import { hasAnyKey } from '../core/json.ts';
import { clientPolicies } from './client-policies/format.ts';
import { codeowners } from './codeowners/format.ts';
import { docker } from './docker/format.ts';
import type { Format } from './format.ts';
import { kiroRegistry } from './kiro-registry/format.ts';
import { manager } from './manager/format.ts';
import { mcpServers, metadata } from './mcp-servers/format.ts';
import { plugins } from './plugins/format.ts';
import { remoteCatalog } from './remote-catalog/format.ts';
import { serverJson } from './server-json/format.ts';
import { toolsRegistry } from './tools-registry/format.ts';

/** Every outside format, in the order of `--help`. */
export const FORMATS: readonly Format[] = [
  toolsRegistry,
  manager,
  mcpServers,
  serverJson,
  remoteCatalog,
  docker,
  metadata,
  ...clientPolicies,
  plugins,
  kiroRegistry,
  codeowners,
];

/** Keys of a registry's own files and of package-lock.json, which no outside format has at the top. */
const OTHER_FILES_KEYS = ['safety_level', 'sources', 'domains', 'lockfileVersion'];

export function formatNamed(name: string): Format {
  const format = FORMATS.find((known) => known.name === name);
  if (!format) throw new UsageError(`there is no format "${name}"`);
  return format;
}

export function namesOf(formats: readonly Format[]): string[] {
  return formats.map(({ name }) => name);
}

/** The formats that a parsed file looks like: none, one, or several when it is ambiguous. */
export function recognise(value: unknown): Format[] {
  if (hasAnyKey(value, ...OTHER_FILES_KEYS)) return [];
  const matches = FORMATS.filter((format) => format.matches?.(value));
  return matches.length > 0 ? matches : FORMATS.filter((format) => format.resembles?.(value));
}
