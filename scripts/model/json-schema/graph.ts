import { posix } from 'node:path';
import { fromPointer, isObject, type JsonObject, type Path, valueAt } from '../../core/json.ts';
import { type Place, wholeFile } from '../../documents/finding.ts';
import type { RegistryFiles } from '../registry.ts';
import { absolute, Identifiers, NO_ADDRESS, resourceAt } from './identifiers.ts';
import { subschemasOf } from './walk.ts';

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

  /** Files that are published under their `$id`s lie on disk as they do on the web. From a file that has none, look beside it. */
  const publishedFile = (address: string, from: SchemaUnit): SchemaLocation | string => {
    const own = resourceAt(from.value, []).address;
    const folder = posix.dirname(own === NO_ADDRESS ? address : own);
    const found = otherFile(posix.relative(`/${folder}`, `/${address}`), from);
    const isNamedSo = typeof found !== 'string' && resourceAt(found.unit.value, []).address === address;
    return isNamedSo ? found : 'schemas are never fetched; copy it under schemas/';
  };

  const resourceNamed = (address: string, { unit, path }: SchemaLocation): SchemaLocation | string => {
    const here = resourceAt(unit.value, path);
    if (address === '') return { unit, path: here.path };
    const inside = identifiersOf(unit).byId(address, here) ?? identifiersOf(unit).byId(decode(address), here);
    if (inside) return { unit, path: inside };
    const isAbsolute = /^([a-z][a-z0-9+.-]*:|\/\/)/i.test(address);
    return isAbsolute ? publishedFile(absolute(address, here.address), unit) : otherFile(decode(address), unit);
  };

  const resolve = (reference: string, from: SchemaLocation): SchemaLocation | string => {
    const [address = '', encodedFragment = ''] = reference.split('#');
    const fragment = decode(encodedFragment);
    const base = resourceNamed(address, from);
    // A file that does not parse has been reported already.
    if (typeof base === 'string' || base.unit.value === undefined) return base;
    if (fragment !== '' && !fragment.startsWith('/')) {
      const path = identifiersOf(base.unit).byAnchor(fragment, base.path);
      return path ? { unit: base.unit, path } : `there is no anchor "${fragment}"`;
    }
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

const identifiers = new WeakMap<SchemaUnit, Identifiers>();

function identifiersOf(unit: SchemaUnit): Identifiers {
  const known = identifiers.get(unit) ?? new Identifiers(unit.value);
  identifiers.set(unit, known);
  return known;
}
