import { codeOf, RosterError } from '../core/errors.ts';
import { FILE_BYTES, NESTING_LEVELS } from '../core/limits.ts';
import { LimitError, readText } from '../core/text.ts';
import { fileRules } from './file-rules.ts';
import { type Document, type Finding, finding, wholeFile } from './finding.ts';
import { positionAt } from './locate.ts';
import { parseJson } from './parse-json.ts';
import { parseYaml } from './parse-yaml.ts';
import { syntaxTree } from './syntax-tree.ts';

export interface Parsed {
  /** Its `value` is undefined when the text did not parse; `findings` then holds the one reason. */
  document: Document;
  findings: Finding[];
}

export interface ParseOptions {
  /** By default the file's extension decides, and failing that its first character. */
  syntax?: Document['syntax'];
  /** Allows comments and trailing commas in JSON, as editors' settings files do. */
  comments?: boolean;
  /** For TOML, whose parser is loaded only by those who need it. */
  parse?(document: Document): Parsed;
  /** The value of a text that is known to parse cleanly, or undefined. */
  recall?(document: Document): unknown;
  /** The size limit in bytes. */
  limit?: number;
  /** The nesting limit for JSON. */
  levels?: number;
}

function syntaxOf(file: string, text: string): Document['syntax'] {
  if (/\.ya?ml$/i.test(file)) return 'yaml';
  return /\.jsonc?$/i.test(file) || /^\s*[{[/]/.test(text) ? 'json' : 'yaml';
}

export function parseDocument(file: string, saved: string, options: ParseOptions = {}): Parsed {
  const { text, bom } = splitBom(saved);
  const document: Document = { file, text, bom, syntax: options.syntax ?? syntaxOf(file, text), value: undefined };
  if (options.parse) return options.parse(document);
  document.value = options.recall?.(document);
  if (document.value !== undefined) return { document, findings: [] };
  const outcome =
    document.syntax === 'json'
      ? parseJson(document, options.comments ?? false, options.levels ?? NESTING_LEVELS)
      : parseYaml(document, options.limit ?? FILE_BYTES);
  if ('rule' in outcome) return { document, findings: [outcome] };
  document.value = outcome.value;
  return { document, findings: outcome.repeatsKeys ? duplicateKeys(document) : [] };
}

export function splitBom(saved: string): { text: string; bom: boolean } {
  const bom = saved.startsWith('\uFEFF');
  return { text: bom ? saved.slice(1) : saved, bom };
}

/** A document's text as it goes to disk: with its BOM, if it had one. */
export function savedText({ text, bom }: Pick<Document, 'text' | 'bom'>): string {
  return (bom ? '\uFEFF' : '') + text;
}

function duplicateKeys(document: Document): Finding[] {
  const { duplicates } = syntaxTree(document);
  if (duplicates.length === 0) {
    // Keys such as 1 and 01 differ as text but not once YAML has read them.
    return [finding(fileRules.duplicateKey, { document, path: [] }, 'two keys of one mapping mean the same')];
  }
  return duplicates.map(({ name, first, second }) =>
    finding(fileRules.duplicateKey, { document, path: [], span: second }, `"${name}" appears twice`, {
      hint: `keep this one or the one on line ${positionAt(document, first.offset).line}`,
    }),
  );
}

/** Reads and parses the file at `path`, which findings call `file`. Never throws for a bad file. */
export function readDocument(path: string, file: string, options: ParseOptions = {}): Parsed {
  let text: string;
  try {
    text = readText(path, options.limit, file);
  } catch (error) {
    const place = wholeFile(file);
    const code = codeOf(error);
    if (!(error instanceof RosterError) && !code) throw error;
    const rule = error instanceof LimitError ? fileRules.limit : fileRules.unreadable;
    const found =
      error instanceof RosterError
        ? finding(rule, place, error.message, { hint: error.hint })
        : finding(rule, place, code === 'ENOENT' ? `${file} does not exist` : `${file} cannot be read (${code})`);
    return { document: place.document, findings: [found] };
  }
  return parseDocument(file, text, options);
}
