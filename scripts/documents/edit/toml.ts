import { parse, stringify, TomlError } from 'smol-toml';
import { type AST, getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';
import { RosterError } from '../../core/errors.ts';
import { asList, isObject, type JsonObject, own, type Path, valueAt } from '../../core/json.ts';
import { applyEdits, deletion, type Edit, type Editor, insertion, isSame, lineEndingOf, skipBack } from './text.ts';

/** A table's header or a key with its value, from the start of its first line to the end of its last. */
interface Statement {
  path: string[];
  /** The path of the header that it is, or stands under. */
  table: string[];
  isHeader: boolean;
  value?: AST.TOMLContentNode;
  start: number;
  end: number;
}

/** Edits the tables below one top-level key, such as `[mcp_servers.NAME]`. smol-toml alone would drop every comment. */
export function tomlEditor(key: string): Editor {
  const serversOf = (config: JsonObject): Record<string, JsonObject> =>
    (own(config, key) ?? {}) as Record<string, JsonObject>;
  const tables = (id: string, entry: JsonObject): string => stringify({ [key]: { [id]: entry } }).trim();

  return {
    parse(text, file) {
      try {
        return parse(text, { integersAsBigInt: 'asNeeded' });
      } catch (error) {
        if (!(error instanceof TomlError)) throw error;
        throw new RosterError(`${file}:${error.line}:${error.column}: ${error.message.split('\n')[0]}`);
      }
    },
    // A table of tables has no text of its own that could be left behind.
    addedKeys: () => [key],
    rewrite(text, before, after) {
      const [old, wanted] = [serversOf(before), serversOf(after)];
      const statements = statementsByServer(text, key);
      const edits: Edit[] = [];
      const add = (offset: number, lines: string): number =>
        edits.push(insertion(offset, lines.replaceAll('\n', lineEndingOf(text))));
      const appended: string[] = [];
      for (const id of new Set([...Object.keys(old), ...Object.keys(wanted)])) {
        const [was, entry] = [own(old, id), own(wanted, id)];
        if (isSame(was, entry)) continue;
        const present = statements.get(id) ?? [];
        const last = present.findLast(({ table }) => table.length === 2);
        if (!was || !entry || !last) {
          edits.push(...present.map((statement) => removal(text, statement)));
          if (entry) appended.push(tables(id, entry));
          continue;
        }
        const isEditable = (name: string | undefined): boolean =>
          name !== undefined && hasSameKeys(own(was, name), own(entry, name));
        for (const { path, value } of present.filter(({ path }) => isEditable(path[2]))) {
          if (value) edits.push(...replacements(value, valueAt(was, path.slice(2)), valueAt(entry, path.slice(2))));
        }
        const differs = (name: string | undefined): boolean => name !== undefined && !isEditable(name);
        const changed = Object.entries(entry).filter(([name]) => differs(name));
        for (const [name, value] of changed)
          if (!isObject(value)) add(last.end, `\n${stringify({ [name]: value }).trim()}`);
        for (const [name, value] of changed) if (isObject(value)) add(last.end, `\n\n${tables(id, { [name]: value })}`);
        edits.push(...present.filter(({ path }) => differs(path[2])).map((statement) => removal(text, statement)));
      }
      if (appended.length > 0) {
        const block = appended.join('\n\n');
        add(text.length, text === '' ? `${block}\n` : text.endsWith('\n') ? `\n${block}\n` : `\n\n${block}`);
      }
      const edited = applyEdits(text, edits);
      // A table that opened the file had no line break before it to take along.
      return /^\s/.test(text) ? edited : edited.replace(/^(\r?\n)+/, '');
    },
  };
}

/** Whether one value becomes the other with no table or key added or removed. */
function hasSameKeys(old: unknown, wanted: unknown): boolean {
  if (isSame(old, wanted)) return true;
  if (!isObject(old) || !isObject(wanted)) return [old, wanted].every(isPlainValue);
  return Object.keys({ ...old, ...wanted }).every((name) => hasSameKeys(own(old, name), own(wanted, name)));
}

const isPlainValue = (value: unknown): boolean => value !== undefined && !asList(value).some(isObject);

/** Changes a value where it stands, so that the comments around it stay. */
function replacements(node: AST.TOMLContentNode, old: unknown, wanted: unknown): Edit[] {
  const below = (inner: AST.TOMLContentNode, path: Path): Edit[] =>
    replacements(inner, valueAt(old, path), valueAt(wanted, path));
  if (isSame(old, wanted)) return [];
  if (node.type === 'TOMLInlineTable')
    return node.body.flatMap(({ key, value }) => below(value, getStaticTOMLValue(key)));
  if (node.type === 'TOMLArray' && Array.isArray(wanted) && wanted.length === node.elements.length) {
    return node.elements.flatMap((element, index) => below(element, [index]));
  }
  const [start, end] = node.range;
  return [{ start, end, text: stringify({ value: wanted }).trim().slice('value = '.length) }];
}

/** Takes the line break before a statement, and a blank line before a header: just what appending a table adds. */
function removal(text: string, { start, end, isHeader }: Statement): Edit {
  const lineBreaks = isHeader ? /(\r?\n){1,2}$/ : /\r?\n$/;
  return deletion(start - (lineBreaks.exec(text.slice(Math.max(0, start - 4), start))?.[0].length ?? 0), end);
}

function statementsByServer(text: string, key: string): Map<string, Statement[]> {
  const found = new Map<string, Statement[]>();
  const note = (node: AST.TOMLTable | AST.TOMLKeyValue, table: string[]): void => {
    const isHeader = node.type === 'TOMLTable';
    const path = isHeader ? table : [...table, ...getStaticTOMLValue(node.key)];
    const [top, id] = path;
    if (top !== key || id === undefined) return;
    const lineEnd = text.indexOf('\n', (isHeader ? node.key : node).range[1]);
    const end = lineEnd < 0 ? text.length : skipBack(text, lineEnd, '\r');
    if (!found.has(id)) found.set(id, []);
    found.get(id)?.push({
      path,
      table,
      isHeader,
      value: isHeader ? undefined : node.value,
      start: skipBack(text, node.range[0], ' \t'),
      end,
    });
  };
  for (const node of parseTOML(text, { tomlVersion: '1.1' }).body[0].body) {
    const table = node.type === 'TOMLTable' ? node.resolvedKey.map(String) : [];
    note(node, table);
    if (node.type === 'TOMLTable') for (const pair of node.body) note(pair, table);
  }
  return found;
}
