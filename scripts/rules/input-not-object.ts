import { isObject } from '../core/json.ts';
import type { Rule } from './rule.ts';

const OTHER_TYPES = /^(array|string|number|integer|boolean|null)$/;

export const inputNotObject: Rule = {
  id: 'input-not-object',
  severity: 'error',
  summary: 'The root of an input schema is not `type: object`. Clients then drop every tool of that server.',
  schema(
    {
      graph: {
        units: [root],
      },
      role,
    },
    report,
  ) {
    if (role !== 'input' || !root || (!isObject(root.value) && typeof root.value !== 'boolean')) return;
    const type = isObject(root.value) ? root.value.type : undefined;
    // A type that does not exist is invalid-schema's finding.
    if (type !== undefined && !Array.isArray(type) && !OTHER_TYPES.test(String(type))) return;
    report(root.at(...(type === undefined ? [] : ['type'])), 'an input schema must have "type": "object" at its root', {
      hint: 'arguments are always named, so put other shapes in a property',
    });
  },
};
