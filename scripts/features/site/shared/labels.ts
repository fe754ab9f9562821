import type { Auth, Effect, Platform, SafetyLevel, Source, Status } from '../../../model/types.generated.ts';

/** Stands for what an entry does not say. No domain id can have a hyphen. */
export const NOT_STATED = 'not-stated';
export type OrNotStated<T> = T | typeof NOT_STATED;

export const STATUS_LABELS: Record<OrNotStated<Status>, string> = {
  active: 'Active',
  testing: 'Testing',
  experimental: 'Experimental',
  in_development: 'In development',
  stub: 'Stub',
  deprecated: 'Deprecated',
  archived: 'Archived',
  [NOT_STATED]: 'Not stated',
};

export const SAFETY_LABELS: Record<OrNotStated<SafetyLevel>, string> = {
  low: 'Low risk',
  medium: 'Medium risk',
  high: 'High risk',
  restricted: 'Restricted',
  [NOT_STATED]: 'Not rated',
};

export const AUTH_LABELS: Record<OrNotStated<Auth['type']>, string> = {
  none: 'No sign-in',
  api_key: 'API key',
  bearer: 'Bearer token',
  oauth: 'OAuth',
  [NOT_STATED]: 'Not stated',
};

export const EFFECT_LABELS: Record<Effect, string> = {
  'read-only': 'Read-only',
  writes: 'Writes',
  destructive: 'Destructive',
  unknown: 'Effect unknown',
};

export const PLATFORM_LABELS: Record<Platform, string> = {
  'darwin-arm64': 'macOS, Apple silicon',
  'darwin-amd64': 'macOS, Intel',
  'linux-amd64': 'Linux, x64',
  'linux-arm64': 'Linux, Arm',
  'windows-amd64': 'Windows, x64',
  'windows-arm64': 'Windows, Arm',
};

export const SOURCE_LABELS: Record<Source['type'], string> = {
  remote: 'Remote',
  npm: 'npm',
  pypi: 'PyPI',
  nuget: 'NuGet',
  cargo: 'Cargo',
  image: 'Container',
  mcpb: 'Bundle',
  git: 'Git',
  command: 'Command',
};

const numbers = new Intl.NumberFormat('en');

export function formatCount(count: number): string {
  return numbers.format(count);
}

/** "1 server", "25,000 servers" */
export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}
