import { isObject } from '../core/json.ts';
import { type SchemaGraph, targetOf } from '../model/json-schema/graph.ts';
import type { Rule } from './rule.ts';

const OTHER_TYPES = /^(array|string|number|integer|boolean|null)$/;

/** Whether a schema takes "type": "object" from its `$ref` or its `allOf`. */
function impliesObject(root: unknown, nodes: SchemaGraph['nodes']): boolean {
  const schemas = new Set([root]);
  for (const schema of schemas) {
    if (!isObject(schema)) continue;
    if (schema.type === 'object') return true;
    const node = nodes.get(schema);
    for (const part of [node && targetOf(node), schema.allOf].flat()) schemas.add(part);
  }
  return false;
}

export const inputNotObject: Rule = {
  id: 'input-not-object',
  severity: 'error',
  summary:
    'The root of an input schema is not `type: object`. Clients then drop every tool of that server. A warning where it comes from a `$ref` or `allOf`.',
  schema(
    {
      graph: {
        units: [root],
        nodes,
      },
      role,
    },
    report,
  ) {
    if (role !== 'input' || !root || (!isObject(root.value) && typeof root.value !== 'boolean')) return;
    const type = isObject(root.value) ? root.value.type : undefined;
    // A type that does not exist is invalid-schema's finding.
    if (type !== undefined && !Array.isArray(type) && !OTHER_TYPES.test(String(type))) return;
    if (type === undefined && impliesObject(root.value, nodes)) {
      const message = 'this is an object, but clients look for "type": "object" at the root itself';
      return report(root.at(), message, { severity: 'warning', hint: 'add it there' });
    }
    report(root.at(...(type === undefined ? [] : ['type'])), 'an input schema must have "type": "object" at its root', {
      hint: type === undefined ? 'add it' : 'arguments are always named, so put other shapes in a property',
    });
  },
};
