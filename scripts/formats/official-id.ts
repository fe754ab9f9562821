import { createHash } from 'node:crypto';
import { MAX_ID_LENGTH, toServerId } from '../model/server-id.ts';

const GENERIC = /^(mcp[-_]?)?server$|^mcp$/;
const DIGEST_LENGTH = 8;

/** The ids that an official name may have, from the shortest to one that no other name has. */
export function officialIds(name: string): [string, ...string[]] {
  const [namespace = '', last = ''] = name.split('/');
  const owner = namespace.replace(/^io\.github\.|^[^.]+\.(?=.)/i, '').replaceAll('.', '-');
  const withOwner = toServerId(`${owner}-${last}`);
  const full = toServerId(`${namespace.replaceAll('.', '-')}-${last}`);
  // Names can differ in case alone, and past the length of an id.
  const digest = createHash('sha256').update(name).digest('hex').slice(0, DIGEST_LENGTH);
  const unique = `${withOwner.slice(0, MAX_ID_LENGTH - DIGEST_LENGTH - 1)}-${digest}`;
  const short = toServerId(last);
  return GENERIC.test(short) ? [withOwner, full, unique] : [short, withOwner, full, unique];
}
