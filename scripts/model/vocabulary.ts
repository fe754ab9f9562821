import type { Auth, SafetyLevel, Status } from './types.generated.ts';

// Records, so that a value added to the schema does not compile until it is described here.
export const STATUSES: Readonly<Record<Status, string>> = {
  stub: 'a placeholder',
  in_development: 'being built',
  experimental: 'works, but is still changing',
  testing: 'being tried before wider use',
  active: 'ready for use',
  deprecated: 'works, but avoid it in new work',
  archived: 'kept only for reference',
};

export const SAFETY_LEVELS: Readonly<Record<SafetyLevel, string>> = {
  low: 'only reads public data',
  medium: 'reaches semi-sensitive data, behind a sign-in',
  high: 'reaches sensitive data, or acts on it',
  restricted: 'needs extra approval to use',
};

export const AUTH_TYPES: Readonly<Record<Auth['type'], string>> = {
  none: 'no credentials',
  api_key: 'a key in a header or variable',
  bearer: 'a token in the Authorization header',
  oauth: 'users sign in with a browser',
};

/** In a source, this command means the installation that is running, reading the same catalog. */
export const THIS_TOOL = 'mcp-roster';

/** The variable that holds the bearer token for a private catalog. */
export const CATALOG_TOKEN = 'ROSTER_CATALOG_TOKEN';
