import { load } from 'js-yaml';
import type { Document, Span } from './finding.ts';
import { type SyntaxNode, syntaxTree } from './syntax-tree.ts';

// Without one of these, every number in a text keeps its value: 16 digits, a large exponent, a leading zero, .inf or .nan.
const SUSPECT = /(?<![\w"])(?:\d[\d.]{15}|[\d.]{1,15}e[-+]?\d{3}|0\d|0[xo]\w{13}|\.(?:inf|nan)\b)/i;
const NUMERIC_KEY = /[\s{,][-+]?[.\d][\w.+-]* *:\s/;
const DECIMAL = /^[-+]?(\d*)\.?(\d*)(?:e([-+]?\d+))?$/i;

const suspects = new WeakMap<Document, boolean>();

/** A quick test that spares nearly every file its syntax tree. */
export function mayChangeNumbers(document: Document): boolean {
  if (!suspects.has(document)) suspects.set(document, SUSPECT.test(document.text));
  return suspects.get(document) === true;
}

/** One spelling for each magnitude, such as "15e-1" for 1.50. */
function magnitude(text: string): string | undefined {
  const decimal = /^[-+]?0(x[\da-fA-F]+|o[0-7]+|b[01]+)$/.test(text) ? String(BigInt(text.replace(/^[-+]/, ''))) : text;
  const [, whole, fraction = '', exponent = '0'] = DECIMAL.exec(decimal) ?? [];
  if (whole === undefined) return undefined;
  const digits = (whole + fraction).replace(/^0+/, '');
  const significant = digits.replace(/(?<!0)0+$/, '');
  return significant && `${significant}e${Number(exponent) - fraction.length + digits.length - significant.length}`;
}

/** Whether the JSON for `value` is the number that `written` says. 1.0 is 1, but 01234 is more than a number. */
export function keepsValue(written: string, value: number): boolean {
  return Number.isFinite(value) && !/^[-+]?0\d/.test(written) && magnitude(written) === magnitude(String(value));
}

/** The unquoted YAML keys that are read as numbers, and so come out in another spelling. */
export function respeltKeys(document: Document): { span: Span; written: string; read: string }[] {
  const { syntax, text } = document;
  if (syntax !== 'yaml' || !NUMERIC_KEY.test(text)) return [];
  const found: ReturnType<typeof respeltKeys> = [];
  const nodes = new Set<SyntaxNode>([syntaxTree(document).root]);
  for (const { members, items } of nodes) {
    for (const item of items ?? []) nodes.add(item);
    for (const [written, { key, node }] of members ?? []) {
      nodes.add(node);
      if (key?.length !== written.length || !/^[-+]?[.\d][\w.+-]*$/.test(written)) continue;
      const [read = written] = Object.keys(load(`{ ${written}: 0 }`) as object);
      if (read !== written) found.push({ span: key, written, read });
    }
  }
  return found;
}
