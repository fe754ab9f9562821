import { own, type Path } from '../core/json.ts';
import { ALIAS_GROWTH, CATALOG_BYTES, formatBytes, LAUNCH_BYTES } from '../core/limits.ts';
import { wholeFile } from '../documents/finding.ts';
import { expandsWithin, firstAlias } from '../documents/parse-yaml.ts';
import { bundleBytes, catalogFits } from '../model/catalog-size.ts';
import { defaultValues } from '../model/launch/binding.ts';
import { filledSizes, isPlainlyWithin, totalBytes } from '../model/launch/launch-size.ts';
import type { SourceValue } from '../model/launch/source-values.ts';
import { normalPath, type Registry } from '../model/registry.ts';
import type { Input } from '../model/types.generated.ts';
import type { Rule } from './rule.ts';

/** By file, for the registry's check, which comes after those of its schemas. */
const schemaSizes = new WeakMap<Registry, Map<string | undefined, number>>();

/** Where the largest value is, when a source's defaults take it past the limit on some platform. */
export function oversizedValue(
  values: readonly SourceValue[],
  inputs: Readonly<Record<string, Input>> | undefined,
): Path | undefined {
  if (!values.some((value) => value.inputs.some((name) => own(inputs, name)?.default))) return undefined;
  if (isPlainlyWithin(LAUNCH_BYTES, values, inputs)) return undefined;
  for (const separator of [':', ';']) {
    const sizes = filledSizes(values, (name) => defaultValues(own(inputs, name), separator));
    if (totalBytes(sizes) <= LAUNCH_BYTES) continue;
    return sizes.reduce((largest, next) => (next.bytes > largest.bytes ? next : largest)).path;
  }
  return undefined;
}

export const tooLarge: Rule = {
  id: 'too-large',
  severity: 'error',
  validateOnly: true,
  summary: `Small files make something past [a limit](registry.md#limits): a command line with its defaults filled in, YAML with its aliases expanded, or the catalog.`,
  source({ values, server, at }, report) {
    const path = oversizedValue(values, server.value.inputs);
    if (!path) return;
    const message = `with the defaults filled in, the source is larger than the limit of ${formatBytes(LAUNCH_BYTES)}`;
    report(at(...path), message, {
      hint: 'a group is repeated for every combination of its inputs, so give each "multiple" input a group of its own',
    });
  },
  document(document, report) {
    const { syntax, text, value } = document;
    const offset = syntax === 'yaml' && text.includes('*') ? firstAlias(text) : -1;
    if (offset < 0 || expandsWithin(value, text.length * ALIAS_GROWTH)) return;
    const message = `with its aliases expanded, the file grows by more than the limit of ${ALIAS_GROWTH} times`;
    report({ document, path: [], span: { offset, length: 1 } }, message, { hint: 'in a schema, use "$ref"' });
  },
  schema({ graph, upstream }, _report, registry) {
    if (upstream) return;
    const sizes = schemaSizes.get(registry) ?? new Map();
    schemaSizes.set(registry, sizes.set(graph.units[0]?.file, bundleBytes(graph)));
  },
  registry(registry, report) {
    const sizes = schemaSizes.get(registry);
    if (!registry.files || catalogFits(registry, (path) => sizes?.get(normalPath(path)) ?? 0)) return;
    report(wholeFile('registry'), `the catalog would be larger than the limit of ${formatBytes(CATALOG_BYTES)}`, {
      hint: "each tool has its own copy of its schemas, and of its server's notes and tags",
    });
  },
};
