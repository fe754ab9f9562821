import { createScanner, type Node, parseTree } from 'jsonc-parser';
import { RosterError } from '../../core/errors.ts';
import { isObject, own, valueAt } from '../../core/json.ts';
import { toDiagnostics } from '../diagnostic.ts';
import { parseDocument } from '../document.ts';
import { applyEdits, deletion, type Edit, type Editor, insertion, isSame, lineEndingOf, skipBack } from './text.ts';

const WHITESPACE = ' \t\r\n';

interface Layout {
  text: string;
  lineEnding: string;
  /** One level of indentation. */
  step: string;
  /** The object whose new members are set off by a blank line, by which `addedKeys` knows them again. */
  setOff?: Node;
}

/**
 * A JSON text that holds `before`, changed as little as possible to hold `after`. With `setOff`, a blank line goes before
 * each new top-level key. jsonc-parser's own `modify` would reformat the lines around an edit, and drop comments.
 */
export function editJson(text: string, before: unknown, after: unknown, { setOff = false } = {}): string {
  const root = treeOf(text) as Node;
  const step = (root.children?.[0] && indentAt(text, root.children[0].offset)) || '  ';
  const layout = { text, lineEnding: lineEndingOf(text), step, setOff: setOff ? root : undefined };
  return applyEdits(text, changes(layout, root, before, after));
}

/** For a config file, which may be blank. */
export function jsonEditor(comments: boolean): Editor {
  return {
    parse(text, file) {
      if (isBlank(text, comments)) return {};
      const { document, findings } = parseDocument(file, text, { syntax: 'json', comments });
      const [problem] = toDiagnostics(findings);
      if (problem) throw new RosterError(`${file}:${problem.line}:${problem.column}: ${problem.message}`, problem.hint);
      if (!isObject(document.value)) throw new RosterError(`${file} does not hold a JSON object`);
      return document.value;
    },
    rewrite(saved, before, after) {
      const lineEnding = lineEndingOf(saved);
      const lead = saved === '' || saved.endsWith('\n') ? '' : lineEnding;
      const isNew = isBlank(saved, comments);
      if (isNew) return editJson(`${saved}${lead}{}${lineEnding}`, before, after);
      return editJson(saved, before, after, { setOff: true });
    },
    addedKeys(text) {
      const isSetOff = ({ offset }: Node): boolean =>
        /\n\r?\n/.test(text.slice(skipBack(text, offset, WHITESPACE), offset));
      return (treeOf(text)?.children ?? []).filter(isSetOff).map(keyOf);
    },
  };
}

function treeOf(text: string): Node | undefined {
  return parseTree(text, [], { allowTrailingComma: true });
}

function keyOf(member: Node): string {
  return member.children?.[0]?.value;
}

function isBlank(text: string, comments: boolean): boolean {
  if (!comments) return text.trim() === '';
  const scanner = createScanner(text, true);
  scanner.scan();
  return scanner.getTokenLength() === 0 && !/\/\*(?![\s\S]*\*\/)/.test(text);
}

function changes(layout: Layout, node: Node, before: unknown, after: unknown): Edit[] {
  if (isSame(before, after)) return [];
  const members = node.children ?? [];
  if (isObject(before) && isObject(after)) {
    const kept = members.filter((member) => Object.hasOwn(after, keyOf(member)));
    const added = Object.entries(after).filter(([key]) => !Object.hasOwn(before, key));
    const inside = kept.flatMap((member) =>
      changes(layout, member.children?.[1] as Node, own(before, keyOf(member)), own(after, keyOf(member))),
    );
    return [...inside, ...changeMembers(layout, node, kept, added)];
  }
  if (Array.isArray(before) && Array.isArray(after)) {
    const hasObjects = [...before, ...after].some(isObject);
    if (hasObjects || before.length === after.length) return changeItems(layout, node, before, after);
  }
  const text = format(layout, after, indentAt(layout.text, node.offset));
  return [{ start: node.offset, end: endOf(node), text }];
}

type Addition = [key: string | undefined, value: unknown];

/** Edits a list item by item, so that the comments between its items stay. */
function changeItems(layout: Layout, list: Node, before: unknown[], after: unknown[]): Edit[] {
  const items = list.children ?? [];
  const keepsItsId = (item: unknown, index: number): boolean => valueAt(item, ['id']) === valueAt(after[index], ['id']);
  if (before.length === after.length && before.every(keepsItsId)) {
    return items.flatMap((item, index) => changes(layout, item, before[index], after[index]));
  }
  // The items that `after` starts with stay, and the rest of it is appended.
  const kept: Node[] = [];
  for (const [index, item] of items.entries()) {
    if (isSame(before[index], after[kept.length])) kept.push(item);
  }
  const added = after.slice(kept.length).map((item): Addition => [undefined, item]);
  return changeMembers(layout, list, kept, added);
}

/** Removes the members of an object or list that are not `kept`, and appends others. Each is the other's exact inverse. */
function changeMembers(layout: Layout, container: Node, kept: Node[], added: Addition[]): Edit[] {
  const { text, lineEnding } = layout;
  const members = container.children ?? [];
  const open = container.offset + 1;
  const close = endOf(container) - 1;
  const last = members.at(-1);
  const hasTrailingComma = last !== undefined && commaAfter(text, last) !== undefined;
  const keeps = new Set(kept);
  const edits = members.flatMap((member, index) => {
    const previous = members[index - 1];
    return keeps.has(member) ? [] : removal(text, member, previous ? endOf(previous) : open);
  });

  const lastKept = kept.at(-1);
  const comma = lastKept && commaAfter(text, lastKept);
  if (added.length === 0) {
    if (comma !== undefined && !hasTrailingComma) edits.push(deletion(comma, comma + 1));
    const isEmptied =
      kept.length === 0 && applyEdits(text, edits).slice(open).trimStart().startsWith(text.charAt(close));
    return isEmptied ? [deletion(open, close)] : edits;
  }

  if (lastKept && comma === undefined) edits.push(insertion(endOf(lastKept), ','));
  const gap = container === layout.setOff ? lineEnding : '';
  const isOneLine = gap === '' && last !== undefined && !text.slice(open, close).includes('\n');
  const outer = indentAt(text, container.offset);
  const indent = (last && startsLine(text, last.offset) && indentAt(text, last.offset)) || outer + layout.step;
  const lines = added.map(([key, value]) => {
    const name = key === undefined ? '' : `${JSON.stringify(key)}: `;
    return isOneLine
      ? ` ${name}${JSON.stringify(value)}`
      : gap + lineEnding + indent + name + format(layout, value, indent);
  });
  // After any comment, so that it stays with what it describes.
  const end = skipBack(text, close, WHITESPACE);
  const closing = last || text.slice(end, close).includes('\n') ? '' : lineEnding + outer;
  return [...edits, insertion(end, lines.join(',') + (hasTrailingComma ? ',' : '') + closing)];
}

/** `gap` is where the commas and comments before the member start. */
function removal(text: string, member: Node, gap: number): Edit[] {
  const comma = commaAfter(text, member);
  const space = skipBack(text, member.offset, WHITESPACE);
  const restOfLine = /,?[ \t]*\r?\n/y;
  restOfLine.lastIndex = endOf(member);
  // Joining two lines must not move anything into a comment that ends the first.
  const mayJoin = restOfLine.test(text) || !text.slice(gap, space).split('\n').at(-1)?.includes('//');
  const edits = [deletion(mayJoin ? space : member.offset, endOf(member))];
  return comma === undefined ? edits : [...edits, deletion(comma, comma + 1)];
}

function commaAfter(text: string, member: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(member));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function format({ step, lineEnding }: Layout, value: unknown, indent: string): string {
  return JSON.stringify(value, null, step).replaceAll('\n', lineEnding + indent);
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function startsLine(text: string, offset: number): boolean {
  return text[skipBack(text, offset, ' \t') - 1] === '\n';
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}
