import { posix } from 'node:path';
import { isObject, type JsonObject, toPointer } from '../../core/json.ts';
import type { SchemaGraph, SchemaLocation, SchemaUnit } from './graph.ts';
import { dialectOf } from './walk.ts';

/** One self-contained schema: other files become definitions, and every `$ref` a pointer. */
export function bundleSchema({ units, nodes }: SchemaGraph): JsonObject {
  const [root, ...others] = units as [SchemaUnit, ...SchemaUnit[]];
  if (!isObject(root.value)) return root.value === false ? { not: {} } : {};
  if (others.length === 0) return root.value;

  const keyword = dialectOf(root.value) === 'draft-07' ? 'definitions' : '$defs';
  const taken = new Set(Object.keys(root.value[keyword] ?? {}));
  const names = new Map<SchemaUnit, string>();
  for (const unit of others) {
    const stem = posix
      .basename(unit.file ?? '')
      .replace(/\..*/, '')
      .replace(/[^\w-]/g, '_');
    let name = stem;
    for (let count = 2; taken.has(name); count++) name = `${stem}_${count}`;
    taken.add(name);
    names.set(unit, name);
  }

  const pointerTo = ({ unit, path }: SchemaLocation): string => {
    const pointer = toPointer(unit === root ? path : [keyword, names.get(unit) ?? '', ...path]);
    return `#${encodeURI(pointer.toWellFormed()).replaceAll('#', '%23')}`;
  };
  const copy = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(copy);
    if (!isObject(value)) return value;
    const node = nodes.get(value);
    // Inner ids and anchors would give the new pointers another base, or clash between files.
    const dropped = node && value !== root.value ? ['$id', '$schema', '$anchor'] : [];
    const members = Object.entries(value).filter(([key]) => !dropped.includes(key));
    return Object.fromEntries(
      members.map(([key, child]) => [key, key === '$ref' && node?.target ? pointerTo(node.target) : copy(child)]),
    );
  };
  const bundled = copy(root.value) as JsonObject;
  const added = Object.fromEntries(others.map((unit) => [names.get(unit), copy(unit.value)]));
  return { ...bundled, [keyword]: { ...(bundled[keyword] as JsonObject | undefined), ...added } };
}
