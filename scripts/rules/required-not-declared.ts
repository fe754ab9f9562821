import { isObject, type JsonObject, valueAt } from '../core/json.ts';
import { didYouMean } from '../core/suggest.ts';
import type { Rule } from './rule.ts';

// With these, or inside one of them, the property may be declared elsewhere.
const COMBINING = [
  'allOf',
  'anyOf',
  'oneOf',
  'not',
  'if',
  'then',
  'else',
  '$ref',
  'patternProperties',
  'dependentSchemas',
  'dependencies',
];

/** A record declares its values once for every key, and zod requires each key of one whose keys are an enum. */
function isKeyOfRecord({ properties = {}, propertyNames, additionalProperties }: JsonObject, name: string): boolean {
  const keys = valueAt(propertyNames, ['enum']);
  if (Array.isArray(keys)) return keys.includes(name) && additionalProperties !== false;
  return Object.keys(properties as JsonObject).length === 0 && Boolean(additionalProperties ?? propertyNames);
}

export const requiredNotDeclared: Rule = {
  id: 'required-not-declared',
  severity: 'warning',
  summary: '`required` names a property that the schema does not declare, which is usually a typo.',
  schema({ graph }, report) {
    for (const { schema, unit, path } of graph.nodes.values()) {
      const { required, properties = {} } = schema;
      if (!Array.isArray(required) || !isObject(properties)) continue;
      for (const [index, name] of required.entries()) {
        if (typeof name !== 'string' || Object.hasOwn(properties, name) || isKeyOfRecord(schema, name)) continue;
        if (COMBINING.some((keyword) => keyword in schema || path.slice(-2).includes(keyword))) break;
        report(unit.at(...path, 'required', index), `"${name}" is required, but is not among the properties`, {
          hint: didYouMean(name, Object.keys(properties)) ?? 'declare it, or take it out of "required"',
        });
      }
    }
  },
};
