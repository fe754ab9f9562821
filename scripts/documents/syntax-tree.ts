import { EVENT_ID, getScalarValue, parseEvents, SCALAR_STYLE } from 'js-yaml';
import { type Node as JsonNode, parseTree } from 'jsonc-parser';
import { NESTING_LEVELS } from '../core/limits.ts';
import type { Document, Span } from './finding.ts';

/** js-yaml counts the document and the innermost scalar as levels too. */
export const YAML_DEPTH = NESTING_LEVELS + 3;

/** The positions in a JSON or YAML text. A YAML alias is the very node of its anchor. */
export interface SyntaxNode extends Span {
  members?: Map<string, Member>;
  items?: SyntaxNode[];
}

export interface Member {
  key?: Span;
  node: SyntaxNode;
}

export interface SyntaxTree {
  root: SyntaxNode;
  duplicates: { name: string; first: Span; second: Span }[];
}

const trees = new WeakMap<Document, SyntaxTree>();

/** Built at most once, and only for documents that have findings. */
export function syntaxTree(document: Document): SyntaxTree {
  let tree = trees.get(document);
  if (!tree) {
    const duplicates: SyntaxTree['duplicates'] = [];
    const build = document.syntax === 'yaml' ? yamlRoot : jsonRoot;
    const root = document.value === undefined ? undefined : build(document.text, duplicates);
    tree = { root: root ?? { offset: 0, length: 0 }, duplicates };
    trees.set(document, tree);
  }
  return tree;
}

/** For a parser that is not loaded with this file. */
export function setSyntaxTree(document: Document, root: SyntaxNode): void {
  trees.set(document, { root, duplicates: [] });
}

function addMember(
  parent: SyntaxNode,
  name: string,
  member: Required<Member>,
  duplicates: SyntaxTree['duplicates'],
): void {
  const first = parent.members?.get(name)?.key;
  if (first) duplicates.push({ name, first, second: member.key });
  parent.members?.set(name, member);
}

function jsonRoot(text: string, duplicates: SyntaxTree['duplicates']): SyntaxNode | undefined {
  const convert = ({ type, offset, length, children = [] }: JsonNode): SyntaxNode => {
    if (type === 'array') return { offset, length: 1, items: children.map(convert) };
    if (type !== 'object') return { offset, length };
    const node: SyntaxNode = { offset, length: 1, members: new Map() };
    for (const [key, value] of children.map((property) => property.children ?? [])) {
      if (key && value) addMember(node, key.value, { key: convert(key), node: convert(value) }, duplicates);
    }
    return node;
  };
  const root = parseTree(text, [], { allowTrailingComma: true });
  return root && convert(root);
}

function yamlRoot(text: string, duplicates: SyntaxTree['duplicates']): SyntaxNode | undefined {
  const events = parseEvents(text, { maxDepth: YAML_DEPTH });
  const anchors = new Map<string, SyntaxNode>();
  let next = 1;
  let lastOffset = 0;

  const read = (): SyntaxNode | undefined => {
    const event = events[next++];
    if (!event || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) return undefined;
    const anchor = text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return anchors.get(anchor);

    const node: SyntaxNode = { offset: lastOffset, length: 0 };
    if (anchor) anchors.set(anchor, node);
    if (event.type === EVENT_ID.SCALAR) {
      if (event.valueStart < 0) return node;
      const quote = event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED ? 1 : 0;
      lastOffset = node.offset = event.valueStart - quote;
      node.length = event.valueEnd + quote - node.offset;
      return node;
    }
    lastOffset = node.offset = event.start;
    node.length = 1;
    if (event.type === EVENT_ID.SEQUENCE) {
      node.items = [];
      for (let item = read(); item; item = read()) node.items.push(item);
      return node;
    }
    node.members = new Map();
    for (let key = read(); key; key = read()) {
      const keyEvent = events[next - 1];
      const name = keyEvent?.type === EVENT_ID.SCALAR ? getScalarValue(text, keyEvent) : '';
      addMember(node, name, { key, node: read() ?? key }, duplicates);
    }
    return node;
  };
  return read();
}
