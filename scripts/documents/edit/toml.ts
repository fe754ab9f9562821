import { parse, stringify, TomlError } from 'smol-toml';
import { type AST, getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';
import { RosterError } from '../../core/errors.ts';
import { isObject, type JsonObject, own } from '../../core/json.ts';
import { applyEdits, deletion, type Edit, type Editor, insertion, isSame, lineEndingOf, skipBack } from './text.ts';

/** A table's header or a key with its value, from the start of its first line to the end of its last. */
interface Statement {
  path: string[];
  /** The path of the header that it is, or stands under. */
  table: string[];
  isHeader: boolean;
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
        const differs = (name: string | undefined): boolean =>
          name !== undefined && !isSame(own(was, name), own(entry, name));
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
    found.get(id)?.push({ path, table, isHeader, start: skipBack(text, node.range[0], ' \t'), end });
  };
  for (const node of parseTOML(text, { tomlVersion: '1.1' }).body[0].body) {
    const table = node.type === 'TOMLTable' ? node.resolvedKey.map(String) : [];
    note(node, table);
    if (node.type === 'TOMLTable') for (const pair of node.body) note(pair, table);
  }
  return found;
}
