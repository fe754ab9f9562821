import { createHash } from 'node:crypto';

export function pascalCase(text: string): string {
  const words = text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .split(/[^A-Za-z0-9]+/);
  return words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
}

/** Gives each key a name of its own. A clash is settled by the key's hash, which does not depend on its neighbours. */
export function namer(): (wanted: string, key: string) => string {
  const taken = new Set<string>();
  return (wanted, key) => {
    const name = taken.has(wanted) ? `${wanted}_${createHash('sha256').update(key).digest('hex').slice(0, 8)}` : wanted;
    taken.add(name);
    return name;
  };
}
