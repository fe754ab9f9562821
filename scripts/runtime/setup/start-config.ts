import { isObject, mapValues } from '../../core/json.ts';

/** How a manifest, a metadata.json or a README says to start a server. */
export interface StartConfig {
  command: string;
  args: string[];
  env: Record<string, string>;
}

function isScalar(value: unknown): boolean {
  return ['string', 'number', 'boolean'].includes(typeof value);
}

/** Reads `command`, `args` and `env`, or says what is wrong with them. */
export function toStartConfig(value: unknown): StartConfig | { problem: string } {
  const { command, args = [], env = {} } = isObject(value) ? value : {};
  if (typeof command !== 'string' || command.trim() === '') return { problem: 'it has no "command"' };
  if (!Array.isArray(args) || !args.every(isScalar)) return { problem: '"args" is not a list of strings' };
  if (!isObject(env) || !Object.values(env).every(isScalar)) return { problem: '"env" is not a map of strings' };
  return { command, args: args.map(String), env: mapValues(env, String) };
}
