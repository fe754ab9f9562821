// Apart from document.ts, since a registry has no TOML and `validate` starts faster without the parsers.
import { parse, TomlError } from 'smol-toml';
import { type AST, getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';
import type { Span } from '../core/span.ts';
import type { Parsed } from './document.ts';
import { fileRules } from './file-rules.ts';
import { type Document, finding } from './finding.ts';
import { type SyntaxNode, setSyntaxTree } from './syntax-tree.ts';

export function parseToml(document: Document): Parsed {
  try {
    const value = parse(document.text, { integersAsBigInt: 'asNeeded' });
    // Dates and very long numbers become text, as nothing else that we read has them.
    document.value = JSON.parse(JSON.stringify(value, (_, part) => (typeof part === 'bigint' ? String(part) : part)));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const lines = document.text.split('\n').slice(0, error.line - 1);
    const offset = lines.reduce((sum, line) => sum + line.length + 1, error.column - 1);
    const message = error.message.split('\n')[0] ?? '';
    return {
      document,
      findings: [finding(fileRules.syntax, { document, path: [], span: { offset, length: 1 } }, message)],
    };
  }
  setSyntaxTree(document, treeOf(document.text));
  return { document, findings: [] };
}

const spanOf = ({ range: [start, end] }: AST.TOMLNode): Span => ({ offset: start, length: end - start });

function treeOf(text: string): SyntaxNode {
  const root: SyntaxNode = { offset: 0, length: 0, members: new Map() };
  for (const node of parseTOML(text, { tomlVersion: '1.1' }).body[0].body) {
    if (node.type === 'TOMLKeyValue') addPair(root, node);
    else for (const pair of [undefined, ...node.body]) addPair(tableAt(root, node.resolvedKey, spanOf(node.key)), pair);
  }
  return root;
}

/** Makes the tables on the way. Each is placed where its name first stands. */
function tableAt(root: SyntaxNode, path: readonly (string | number)[], key: Span): SyntaxNode {
  let table = root;
  for (const step of path) {
    const member = table.members?.get(String(step)) ?? { key, node: { ...key, members: new Map() } };
    table.members?.set(String(step), member);
    table = member.node;
  }
  return table;
}

function addPair(table: SyntaxNode, pair: AST.TOMLKeyValue | undefined): void {
  if (!pair) return;
  const [path, key] = [getStaticTOMLValue(pair.key), spanOf(pair.key)];
  tableAt(table, path.slice(0, -1), key).members?.set(path.at(-1) ?? '', { key, node: nodeOf(pair.value) });
}

function nodeOf(value: AST.TOMLContentNode): SyntaxNode {
  if (value.type === 'TOMLValue') return spanOf(value);
  const opening = { offset: value.range[0], length: 1 };
  if (value.type === 'TOMLArray') return { ...opening, items: value.elements.map(nodeOf) };
  const table: SyntaxNode = { ...opening, members: new Map() };
  for (const pair of value.body) addPair(table, pair);
  return table;
}
