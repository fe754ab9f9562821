import { posix } from 'node:path';
import { isObject, type JsonObject, toPointer, valueAt } from '../../core/json.ts';
import { definitionsKeyword, dialectOf } from './dialect.ts';
import { inlineSchemaGraph, type SchemaGraph, type SchemaLocation, type SchemaNode, type SchemaUnit } from './graph.ts';
import { resourceAt } from './identifiers.ts';

/** One self-contained schema: other files become definitions, and every `$ref` a pointer. */
export function bundleSchema({ units, nodes }: SchemaGraph): JsonObject {
  const [root, ...others] = units as [SchemaUnit, ...SchemaUnit[]];
  if (!isObject(root.value)) return root.value === false ? { not: {} } : {};
  if (others.length === 0 && !namesItsOwnFile(root, nodes)) return root.value;

  const keyword = definitionsKeyword(dialectOf(root.value));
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
    const dropped = node && value !== root.value ? ['$id', '$schema', '$anchor', '$recursiveAnchor'] : [];
    const members = Object.entries(value).filter(([key]) => !dropped.includes(key));
    return Object.fromEntries(
      members.map(([key, child]) => {
        if (key === '$ref' && node?.target) return [key, pointerTo(node.target)];
        const fixed = key === '$recursiveRef' && node && !node.target && fixedRecursion(node, root);
        return fixed ? ['$ref', pointerTo(fixed)] : [key, copy(child)];
      }),
    );
  };
  const bundled = copy(root.value) as JsonObject;
  if (others.length === 0) return bundled;
  const added = Object.fromEntries(others.map((unit) => [names.get(unit), copy(unit.value)]));
  return { ...bundled, [keyword]: { ...(bundled[keyword] as JsonObject | undefined), ...added } };
}

/** A reference by the file's own name would lead nowhere in a catalog. */
function namesItsOwnFile(root: SchemaUnit, nodes: SchemaGraph['nodes']): boolean {
  const hasAddress = [...nodes.keys()].some(({ $ref }) => typeof $ref === 'string' && !$ref.startsWith('#'));
  return hasAddress && [...inlineSchemaGraph(root.value).nodes.values()].some(({ problem }) => problem);
}

/** Where 2019-09's `$recursiveRef` leads, unless that is the root, which it goes on meaning in a bundle. */
function fixedRecursion({ unit, path }: SchemaNode, root: SchemaUnit): SchemaLocation | undefined {
  const own = { unit, path: resourceAt(unit.value, path).path };
  const isExtended = [own, { unit: root, path: [] }].every(
    (place) => valueAt(place.unit.value, [...place.path, '$recursiveAnchor']) === true,
  );
  return isExtended || (unit === root && own.path.length === 0) ? undefined : own;
}
