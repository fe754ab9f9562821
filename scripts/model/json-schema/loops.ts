import { asList, isObject, type JsonObject } from '../../core/json.ts';
import { type SchemaGraph, type SchemaNode, targetOf } from './graph.ts';

const SAME_VALUE = ['allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else'];

/** References that lead back to themselves without stepping into a property or an item, which no validator survives. */
export function referenceLoops({ nodes }: SchemaGraph): SchemaNode[] {
  const found: SchemaNode[] = [];
  const state = new Map<JsonObject, 'open' | 'done'>();
  const next = (node: SchemaNode): SchemaNode[] =>
    [targetOf(node), ...SAME_VALUE.flatMap((keyword) => asList(node.schema[keyword]))].flatMap((schema) =>
      isObject(schema) ? (nodes.get(schema) ?? []) : [],
    );
  for (const start of nodes.values()) {
    if (!start.target || state.has(start.schema)) continue;
    const trail = [{ node: start, rest: next(start) }];
    state.set(start.schema, 'open');
    for (let step = trail.at(-1); step; step = trail.at(-1)) {
      const node = step.rest.pop();
      if (!node) {
        state.set(step.node.schema, 'done');
        trail.pop();
      } else if (!state.has(node.schema)) {
        state.set(node.schema, 'open');
        trail.push({ node, rest: next(node) });
      } else if (state.get(node.schema) === 'open') {
        found.push(trail.findLast((earlier) => earlier.node.target)?.node ?? start);
      }
    }
  }
  return found;
}
