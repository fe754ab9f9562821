import { asList } from '../core/json.ts';
import type { Rule } from './rule.ts';

export const arrayWithoutItems: Rule = {
  id: 'array-without-items',
  severity: 'warning',
  summary: 'An input schema has an array without `items`, which VS Code refuses.',
  schema({ graph, role }, report) {
    if (role !== 'input') return;
    for (const { schema, unit, path } of graph.nodes.values()) {
      if (schema.items !== undefined || !asList(schema.type).includes('array') || schema === graph.units[0]?.value)
        continue;
      report(unit.at(...path, 'type'), 'this array has no "items", so VS Code refuses the tool', {
        hint: 'add "items": {} to allow anything',
      });
    }
  },
};
