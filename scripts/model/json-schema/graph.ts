import { posix } from 'node:path';
import { fromPointer, isObject, type JsonObject, type Path, valueAt } from '../../core/json.ts';
import { type Place, wholeFile } from '../../documents/finding.ts';
import type { RegistryFiles } from '../registry.ts';
import { subschemasOf, walkSchema } from './walk.ts';

/** A whole schema: a file, or one inside a lock. */
export interface SchemaUnit {
  value: unknown;
  at(...path: Path): Place;
  /** Relative to the registry root. Absent inside a lock, where no other file can be referred to. */
  file?: string;
}

export interface SchemaLocation {
  unit: SchemaUnit;
  path: Path;
}

export interface SchemaNode extends SchemaLocation {
  schema: JsonObject;
  /** Where its `$ref` leads. */
  target?: SchemaLocation;
  /** Why its `$ref` leads nowhere. */
  problem?: string;
}

/** A schema with everything that it refers to. The first unit is the schema itself. */
export interface SchemaGraph {
  units: SchemaUnit[];
  nodes: Map<JsonObject, SchemaNode>;
}

export function schemaFile(files: RegistryFiles, file: string): SchemaUnit {
  const document = files.schema(file);
  return { file, value: document.value, at: (...path) => ({ document, path }) };
}

/** The graph of a schema that stands alone, as those in a catalog do. */
export function inlineSchemaGraph(value: unknown): SchemaGraph {
  return schemaGraph({ value, at: () => wholeFile('') });
}

/** Follows every `$ref`, across files but never out of the registry or over the network. */
export function schemaGraph(root: SchemaUnit, files?: RegistryFiles): SchemaGraph {
  const units = new Map([[root.file, root]]);
  const nodes = new Map<JsonObject, SchemaNode>();
  const pending: SchemaLocation[] = [{ unit: root, path: [] }];

  const otherFile = (address: string, from: SchemaUnit): SchemaLocation | string => {
    if (/^([a-z][a-z0-9+.-]*:|\/\/)/i.test(address)) return 'schemas are never fetched; copy it under schemas/';
    if (!files || from.file === undefined) return 'a locked schema cannot refer to a file';
    const file = address.startsWith('/') ? address : posix.join(posix.dirname(from.file), address);
    const state = files.inspect(file);
    if (state.kind === 'outside') return 'it leaves the registry';
    if (state.kind === 'wrong-case') return `the file is called ${state.actual}`;
    if (state.kind !== 'file') return `there is no file ${file}`;
    const unit = units.get(file) ?? schemaFile(files, file);
    if (!units.has(file)) pending.push({ unit, path: [] });
    units.set(file, unit);
    return { unit, path: [] };
  };

  const resolve = (reference: string, from: SchemaLocation): SchemaLocation | string => {
    const [address = '', fragment = ''] = reference.split('#').map(decode);
    const base =
      address === '' ? enclosingResource(from) : (named(from.unit, address) ?? otherFile(address, from.unit));
    // A file that does not parse has been reported already.
    if (typeof base === 'string' || base.unit.value === undefined) return base;
    if (fragment !== '' && !fragment.startsWith('/'))
      return named(base.unit, `#${fragment}`) ?? `there is no anchor "${fragment}"`;
    const path = [...base.path, ...fromPointer(fragment)];
    const target = valueAt(base.unit.value, path);
    return isObject(target) || typeof target === 'boolean'
      ? { unit: base.unit, path }
      : `there is no schema at #${fragment}`;
  };

  const visit = (schema: unknown, unit: SchemaUnit, path: Path): void => {
    if (!isObject(schema) || nodes.has(schema)) return;
    const node: SchemaNode = { schema, unit, path };
    nodes.set(schema, node);
    if (typeof schema.$ref === 'string') {
      const target = resolve(schema.$ref, node);
      if (typeof target === 'string') node.problem = target;
      else node.target = target;
      if (node.target) pending.push(node.target);
    }
    for (const [steps, child] of subschemasOf(schema)) visit(child, unit, [...path, ...steps]);
  };
  for (const { unit, path } of pending) visit(valueAt(unit.value, path), unit, path);
  return { units: [...units.values()], nodes };
}

export function targetOf({ target }: SchemaNode): unknown {
  return target && valueAt(target.unit.value, target.path);
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** "#" means the nearest schema with an `$id` of its own. */
function enclosingResource({ unit, path }: SchemaLocation): SchemaLocation {
  for (let depth = path.length; depth > 0; depth--) {
    const id = valueAt(unit.value, [...path.slice(0, depth), '$id']);
    if (typeof id === 'string' && !id.startsWith('#')) return { unit, path: path.slice(0, depth) };
  }
  return { unit, path: [] };
}

const names = new WeakMap<SchemaUnit, Map<string, Path>>();

/** The schema in a unit that has this `$id`, or this "#anchor". */
function named(unit: SchemaUnit, name: string): SchemaLocation | undefined {
  let paths = names.get(unit);
  if (!paths) {
    const found = new Map<string, Path>();
    walkSchema(unit.value, (schema, path) => {
      if (typeof schema.$id === 'string') found.set(schema.$id.replace(/#$/, ''), path);
      for (const anchor of [schema.$anchor, schema.$dynamicAnchor]) if (anchor) found.set(`#${anchor}`, path);
    });
    paths = found;
    names.set(unit, paths);
  }
  const path = paths.get(name);
  return path && { unit, path };
}
