import { hash as digest } from 'node:crypto';
import { canonicalJson, isObject, type JsonObject, toPointer } from '../../../core/json.ts';
import { type SchemaGraph, targetOf } from '../../../model/json-schema/graph.ts';

const UNORDERED = new Set(['required', 'enum', 'type', 'allOf', 'anyOf', 'oneOf']);

interface Print {
  hash: string;
  /** What the `$ref`s in it lead to, by pointer. */
  targets: [pointer: string, schema: unknown][];
}

function hashOf(text: string): string {
  return digest('sha256', text, 'base64');
}

/**
 * Gives parts of one schema a text that is equal only if they say the same, everything they refer to included.
 * Order does not show wherever it has no meaning.
 */
export function fingerprinter({ nodes }: SchemaGraph): (part: unknown) => string {
  const prints = new Map<unknown, Print>();

  const ownPrint = (value: unknown, isUnordered = false): Print => {
    if (typeof value !== 'object' || value === null) return { hash: canonicalJson(value), targets: [] };
    const known = prints.get(value);
    if (known) return known;
    const node = nodes.get(value as JsonObject);
    const members = Object.entries(value).map(([key, child]): Print => {
      if (key === '$ref' && node?.target) {
        const pointer = toPointer(node.target.path);
        return { hash: `$ref${canonicalJson(pointer)}`, targets: [[pointer, targetOf(node)]] };
      }
      const { hash, targets } = ownPrint(child, node !== undefined && UNORDERED.has(key));
      return { hash: isUnordered && !isObject(value) ? hash : `${canonicalJson(key)}:${hash}`, targets };
    });
    const print = {
      hash: hashOf(`${isObject(value)}${members.map(({ hash }) => hash).sort()}`),
      targets: [...new Map(members.flatMap(({ targets }) => targets))],
    };
    prints.set(value, print);
    return print;
  };

  return (part) => {
    const { hash, targets } = ownPrint(part);
    const reached = new Map(targets);
    for (const schema of reached.values())
      for (const [pointer, next] of ownPrint(schema).targets) reached.set(pointer, next);
    return reached.size === 0
      ? hash
      : hashOf(hash + [...reached].map(([pointer, schema]) => pointer + ownPrint(schema).hash).sort());
  };
}
