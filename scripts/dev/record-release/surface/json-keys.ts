/** A line for each key at any depth, with its type. A null says nothing of the type, so it gives only the key. */
export function jsonKeys(path: string, value: unknown): string[] {
  if (value === null) return [path];
  if (Array.isArray(value)) return [path, ...value.flatMap((item) => jsonKeys(`${path}[]`, item))];
  if (typeof value !== 'object') return [path, `${path}: ${typeof value}`];
  return [path, ...Object.entries(value).flatMap(([key, member]) => jsonKeys(`${path}.${key}`, member))];
}
