import { CORE_SCHEMA, loadAll, mergeTag, YAMLException } from 'js-yaml';
import { formatBytes, NESTING_LEVELS } from '../core/limits.ts';
import { fileRules } from './file-rules.ts';
import { type Document, type Finding, finding } from './finding.ts';
import { YAML_DEPTH } from './syntax-tree.ts';
import { explainYamlError } from './yaml-slips.ts';

const schema = CORE_SCHEMA.withTags(mergeTag);
const TOO_DEEP = `nesting is deeper than the limit of ${NESTING_LEVELS} levels`;
// A merged key takes at least this many bytes once written out.
const BYTES_PER_KEY = 16;

export function parseYaml(
  document: Document,
  limit: number,
  repeatsKeys = false,
): { value: unknown; repeatsKeys: boolean } | Finding {
  const { text } = document;
  const refuse = (rule: Finding['rule'], offset: number, message: string, hint?: string): Finding =>
    finding(rule, { document, path: [], span: { offset: Math.max(offset, 0), length: 1 } }, message, { hint });
  const tooLarge = `with its aliases expanded, the file is larger than the limit of ${formatBytes(limit)}`;

  let values: unknown[];
  try {
    values = loadAll(text, {
      schema,
      maxDepth: YAML_DEPTH,
      maxTotalMergeKeys: limit / BYTES_PER_KEY,
      json: repeatsKeys,
    });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const offset = error.mark?.position ?? 0;
    if (error.reason === 'duplicated mapping key' && !repeatsKeys) return parseYaml(document, limit, true);
    if (error.reason.includes('maxDepth')) return refuse(fileRules.limit, offset, TOO_DEEP);
    if (error.reason.includes('maxTotalMergeKeys')) return refuse(fileRules.limit, offset, tooLarge);
    return explainYamlError(document, error.reason, offset);
  }

  if (values.some((value, index) => index > 0 && value !== null)) {
    const separator = text.search(/(?<=\n)---/);
    return refuse(fileRules.syntax, separator, 'the file holds more than one YAML document', 'keep one in each file');
  }
  const value = values[0] ?? null;
  const budget = { left: limit };
  if (!fits(value, 1, budget)) {
    const alias = firstAlias(text);
    if (budget.left < 0) return refuse(fileRules.limit, alias, tooLarge);
    return refuse(fileRules.limit, alias, TOO_DEEP, alias < 0 ? undefined : 'an alias may not refer to itself');
  }
  return { value, repeatsKeys };
}

/** Where the first alias seems to be, or -1. */
export function firstAlias(text: string): number {
  return text.search(/(?<=[\s[,])\*\S/);
}

/** Whether a value takes no more than about this many bytes with its aliases written out. */
export function expandsWithin(value: unknown, bytes: number): boolean {
  return fits(value, 1, { left: bytes });
}

/** Walks the value as if its aliases were written out, which the parser does not bound. */
function fits(value: unknown, depth: number, budget: { left: number }): boolean {
  budget.left -= typeof value === 'string' ? value.length + 1 : 1;
  if (typeof value !== 'object' || value === null) return budget.left >= 0;
  if (depth > NESTING_LEVELS) return false;
  if (Array.isArray(value)) return value.every((item) => fits(item, depth + 1, budget));
  for (const key in value) {
    budget.left -= key.length;
    if (!fits((value as Record<string, unknown>)[key], depth + 1, budget)) return false;
  }
  return true;
}
