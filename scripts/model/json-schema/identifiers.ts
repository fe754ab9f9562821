import { type Path, toPointer, valueAt } from '../../core/json.ts';
import { parsesAsUrl } from '../../core/parses-as-url.ts';
import { walkSchema } from './walk.ts';

/** Stands for the address of a schema that states none, so that relative ids can be resolved. */
export const NO_ADDRESS = 'unnamed:/';

/** A whole schema, or a part with an `$id` of its own. References inside it are relative to it. */
export interface Resource {
  path: Path;
  address: string;
}

/** `reference` as an absolute address. Against a URN there is none, and it stays as written. */
export function absolute(reference: string, base: string): string {
  return (parsesAsUrl(reference, base) ? new URL(reference, base).href : reference).replace(/#$/, '');
}

/** The innermost resource around a place in a schema. */
export function resourceAt(root: unknown, path: Path): Resource {
  let resource: Resource = { path: [], address: NO_ADDRESS };
  let value = root;
  for (let depth = 0; depth <= path.length; depth++) {
    const id = valueAt(value, ['$id']);
    if (typeof id === 'string' && !id.startsWith('#'))
      resource = { path: path.slice(0, depth), address: absolute(id, resource.address) };
    value = valueAt(value, path.slice(depth, depth + 1));
  }
  return resource;
}

/** The ids and anchors of one schema. A name that matches nothing by the specification may still match as written. */
export class Identifiers {
  readonly #exact = new Map<string, Path>();
  readonly #asWritten = new Map<string, Path>();

  constructor(root: unknown) {
    walkSchema(root, ({ $id, $anchor, $dynamicAnchor }, path) => {
      const anchors = [$anchor, $dynamicAnchor].flatMap((name) => (typeof name === 'string' ? `#${name}` : []));
      for (const name of typeof $id === 'string' ? [$id.replace(/#$/, ''), ...anchors] : anchors) {
        const resource = resourceAt(root, path);
        this.#exact.set(name.startsWith('#') ? toPointer(resource.path) + name : resource.address, path);
        this.#asWritten.set(name, path);
      }
    });
  }

  byId(reference: string, from: Resource): Path | undefined {
    return this.#exact.get(absolute(reference, from.address)) ?? this.#asWritten.get(reference);
  }

  byAnchor(name: string, resource: Path): Path | undefined {
    return this.#exact.get(`${toPointer(resource)}#${name}`) ?? this.#asWritten.get(`#${name}`);
  }
}
