import type { SchemaNode } from '../model/json-schema/graph.ts';
import { referenceLoops } from '../model/json-schema/loops.ts';
import type { Rule } from './rule.ts';

export const unresolvedRef: Rule = {
  id: 'unresolved-ref',
  severity: 'error',
  mandatory: true,
  summary:
    'A `$ref` leads nowhere, out of the registry, to the network, or only back to itself. In a lock this is a warning.',
  schema({ graph, upstream }, report) {
    const complain = ({ schema, unit, path }: SchemaNode, reason: string): void =>
      report(unit.at(...path, '$ref'), `the reference "${schema.$ref}" does not resolve: ${reason}`, {
        severity: upstream ? 'warning' : 'error',
      });
    for (const node of graph.nodes.values()) if (node.problem) complain(node, node.problem);
    for (const node of referenceLoops(graph)) complain(node, 'it is part of a loop that never reaches a schema');
  },
};
