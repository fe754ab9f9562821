import { isDeepStrictEqual } from 'node:util';
import {
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  Pair,
  type ParsedNode,
  parseDocument as parseYaml,
  Scalar,
  YAMLMap,
  Document as YamlDocument,
} from 'yaml';
import { isObject, type JsonObject } from '../../core/json.ts';
import { formatYaml } from '../yaml-text.ts';
import { applyEdits, deletion, type Edit, skipBack } from './text.ts';

const STYLE = { lineWidth: 0, flowCollectionPadding: false };

/** A YAML text that holds `before`, changed to hold `after`. Top-level fields that do not differ keep their text. */
export function editYaml(text: string, before: JsonObject, after: JsonObject): string {
  let edited = text;
  for (const key of Object.keys({ ...before, ...after })) {
    if (!isDeepStrictEqual(before[key], after[key])) edited = withField(edited, key, after[key]);
  }
  return edited;
}

function withField(saved: string, key: string, value: unknown): string {
  const text = saved.replaceAll('\r\n', '\n');
  const restore = (edited: string): string => (saved.includes('\r\n') ? edited.replaceAll('\n', '\r\n') : edited);
  const { contents } = parseYaml(text);
  const pair = isMap(contents)
    ? contents.items.find((item) => isScalar(item.key) && item.key.value === key)
    : undefined;
  if (!pair) return restore(text.replace(/\n?$/, '\n') + formatYaml({ [key]: value }));
  const [start = 0, end = 0] = [pair.key.range[0], (pair.value ?? pair.key).range[2]];
  // The node's range takes in the blank lines and indentation after it.
  const gap = /\n(\s*)$/.exec(text.slice(start, end))?.[1] ?? '';
  if (value === undefined) return restore(text.slice(0, start) + text.slice(end));

  const removals = removalsOnly(text, pair.value, value);
  if (removals) return restore(applyEdits(text, removals));

  const field = new YAMLMap();
  field.items.push(new Pair(new Scalar(key), patched(pair.value, value)));
  const indentSeq = !/^- /m.test(text.slice(start, end));
  const written = new YamlDocument(field).toString({ ...STYLE, indentSeq, verifyAliasOrder: false });
  return restore(text.slice(0, start) + written + gap + text.slice(end));
}

/** The lines to delete, if all that happens to a block mapping is that it loses some of its keys. */
function removalsOnly(text: string, node: unknown, value: unknown): Edit[] | undefined {
  if (!isMap<ParsedNode, ParsedNode | null>(node) || node.flow || !isObject(value)) return undefined;
  const old: JsonObject = node.toJSON();
  const kept = Object.keys(value);
  if (kept.length === 0 || !kept.every((key) => isDeepStrictEqual(old[key], value[key]))) return undefined;
  return node.items
    .filter(({ key }) => !kept.includes(String(key)))
    .map((member) => {
      const last = skipBack(text, (member.value ?? member.key).range[1], ' \n');
      return deletion(text.lastIndexOf('\n', member.key.range[0]) + 1, text.indexOf('\n', last) + 1 || text.length);
    });
}

/** The node changed to hold `value`, keeping as much of it as fits, and so its comments and style. */
function patched(node: unknown, value: unknown): unknown {
  if (isScalar(node) && typeof node.value === typeof value) return Object.assign(node, { value });
  if (isMap(node) && isObject(value)) {
    const nameOf = (pair: Pair): string => String(isScalar(pair.key) ? pair.key.value : pair.key);
    node.items = node.items.filter((pair) => Object.hasOwn(value, nameOf(pair)));
    for (const [key, child] of Object.entries(value)) {
      const pair = node.items.find((item) => nameOf(item) === key);
      if (pair) pair.value = patched(pair.value, child);
      else node.items.push(new Pair(new Scalar(key), patched(undefined, child)));
    }
    return node;
  }
  if (isSeq(node) && Array.isArray(value)) {
    const spare = new Set(node.items.filter(isNode));
    const take = (isMatch: (old: Node) => boolean): Node | undefined => {
      const match = [...spare].find(isMatch);
      if (match) spare.delete(match);
      return match;
    };
    const typeOf = (item: unknown): unknown => (isObject(item) ? item.type : undefined);
    node.items = value
      .map((item) => take((old) => isDeepStrictEqual(old.toJSON(), item)))
      .map((same, index) =>
        patched(same ?? take((old) => typeOf(old.toJSON()) === typeOf(value[index])), value[index]),
      );
    return node;
  }
  const fresh = parseYaml(formatYaml([value])).getIn([0], true) as Node;
  return isNode(node) ? Object.assign(fresh, { comment: node.comment, commentBefore: node.commentBefore }) : fresh;
}
