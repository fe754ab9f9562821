import { createHash } from 'node:crypto';

// What model APIs commonly accept, which is less than the protocol does.
const MAX_LENGTH = 64;
const UNSAFE = /[^\w-]/g;
const HASH_LENGTH = 10;
const STEM_LENGTH = MAX_LENGTH - HASH_LENGTH - 1;
/** A long id leaves room for the tool's own name, which says more. */
const ID_LENGTH = 20;
const LOOKS_HASHED = new RegExp(`_[0-9a-f]{${HASH_LENGTH}}$`);

interface Namespace {
  isServer(id: string): boolean;
  /** The gateway's own tools. */
  reserved: readonly string[];
}

/**
 * `<id>_<name>`, or where that is too long, unsafe or could be someone else's, a safe stem and a hash of both parts.
 * What else is enabled plays no part, so a name never moves to another tool.
 */
export function mergedName(id: string, name: string, { isServer, reserved }: Namespace): string {
  const plain = `${id}_${name}`;
  const isSafe = plain.length <= MAX_LENGTH && plain.search(UNSAFE) === -1;
  // With servers "a" and "a_b", the name "a_b_c" is kept for "a_b".
  const hasLongerOwner = (): boolean =>
    [...name.matchAll(/_/g)].some(({ index }) => isServer(`${id}_${name.slice(0, index)}`));
  if (isSafe && !reserved.includes(plain) && !LOOKS_HASHED.test(plain) && !hasLongerOwner()) return plain;

  const hash = createHash('sha256')
    .update(JSON.stringify([id, name]))
    .digest('hex');
  const stem = `${id.slice(0, Math.max(ID_LENGTH, STEM_LENGTH - name.length - 1))}_${name}`;
  return `${stem.replace(UNSAFE, '_').slice(0, STEM_LENGTH)}_${hash.slice(0, HASH_LENGTH)}`;
}

/** Whether a merged name can be one of this server's, for a server that has not listed it yet. */
export function mayBelongTo(id: string, merged: string): boolean {
  const prefix = LOOKS_HASHED.test(merged) ? `${id}_`.slice(0, ID_LENGTH).replace(UNSAFE, '_') : `${id}_`;
  return merged.startsWith(prefix);
}
