import type { ErrorObject } from 'ajv';
import { fromPointer, isObject, type Path, toPointer } from '../core/json.ts';
import { listOf } from '../core/words.ts';
import { validator } from '../documents/shape.ts';
import { explainErrors } from '../documents/shape-errors.ts';
import { DIALECTS, type Dialect, dialectOf } from '../model/json-schema/dialect.ts';
import type { SchemaUnit } from '../model/json-schema/graph.ts';
import { hasForeignSyntax, unicodePattern } from '../model/json-schema/pattern.ts';
import type { ReportFinding, Rule } from './rule.ts';

/** The first complaint about each value, leaving out those about a value that only contains the mistake. */
function causes(errors: ErrorObject[]): ErrorObject[] {
  const containers = new Set(
    errors.flatMap(({ instancePath }) =>
      [...instancePath.matchAll(/\//g)].map(({ index }) => instancePath.slice(0, index)),
    ),
  );
  const first = new Map<string, ErrorObject>();
  for (const error of errors)
    if (!containers.has(error.instancePath) && !first.has(error.instancePath)) first.set(error.instancePath, error);
  return [...first.values()];
}

function checkUnit(unit: SchemaUnit, dialect: Dialect, report: ReportFinding): void {
  const validate = validator(`meta-${dialect}`);
  if (validate(unit.value)) return;
  for (const error of causes(validate.errors ?? [])) {
    const path = fromPointer(error.instancePath);
    const place = unit.at(...path);
    const [explained] = explainErrors(place.document, [{ ...error, instancePath: toPointer(place.path) }], false);
    const isOldTuple = dialect === '2020-12' && path.at(-1) === 'items' && Array.isArray(error.data);
    const hint = isOldTuple ? 'use "prefixItems", or declare draft-07 in "$schema"' : explained?.hint;
    report(place, `not valid JSON Schema ${dialect}: ${explained?.message ?? error.message}`, { hint });
  }
}

export const invalidSchema: Rule = {
  id: 'invalid-schema',
  severity: 'error',
  summary:
    'A tool schema is not valid in its own dialect: draft-07, 2019-09, or 2020-12 by default. A warning in a lock, and for a pattern in the syntax of another language.',
  schema({ graph, upstream }, reportAsIs) {
    const report: ReportFinding = (place, message, more) =>
      reportAsIs(place, message, { ...more, severity: upstream ? 'warning' : 'error' });
    const rootDialect = dialectOf(graph.units[0]?.value);
    for (const unit of graph.units.filter(({ value }) => value !== undefined)) {
      if (dialectOf(unit.value) === undefined) {
        report(unit.at('$schema'), 'this dialect of JSON Schema is not supported', {
          hint: `use ${listOf(DIALECTS, 'or')}`,
        });
        continue;
      }
      // A file that is referred to is bundled into the root's dialect, so it has to hold there as well.
      for (const dialect of new Set([dialectOf(unit.value, rootDialect), rootDialect]))
        if (dialect) checkUnit(unit, dialect, report);
    }
    for (const { schema, unit, path } of graph.nodes.values()) {
      const check = (pattern: unknown, ...steps: Path): void => {
        if (typeof pattern !== 'string' || unicodePattern(pattern) !== undefined) return;
        const place = unit.at(...path, ...steps);
        if (hasForeignSyntax(pattern)) {
          reportAsIs(place, `JavaScript clients cannot compile the pattern "${pattern}"`, {
            severity: 'warning',
            hint: 'write it without inline flags, (?P<name>…), \\A, \\Z and other syntax that JavaScript lacks',
          });
        } else {
          report(place, `"${pattern}" is not a valid pattern`, { hint: 'patterns are JavaScript regular expressions' });
        }
      };
      check(schema.pattern, 'pattern');
      if (isObject(schema.patternProperties))
        for (const key of Object.keys(schema.patternProperties)) check(key, 'patternProperties', key);
    }
  },
};
