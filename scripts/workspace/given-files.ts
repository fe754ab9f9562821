import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { globSync } from 'glob';
import { UsageError } from '../core/errors.ts';
import { compareText, hasAnyKey } from '../core/json.ts';
import { CATALOG_BYTES, CATALOG_LEVELS, ENTRY_BYTES, FILE_BYTES } from '../core/limits.ts';
import { listOf } from '../core/words.ts';
import { type Parsed, parseDocument, readDocument, savedText } from '../documents/document.ts';
import { fileRules } from '../documents/file-rules.ts';
import { type Document, type Finding, finding } from '../documents/finding.ts';
import { parseToml } from '../documents/parse-toml.ts';
import type { Format } from '../formats/format.ts';
import { FORMATS, formatNamed, namesOf, recognise } from '../formats/index.ts';
import { formatRules } from '../rules/outside-formats.ts';
import { ENTRY_NAMES, LOCK_NAME, TAXONOMY_FILE } from './layout.ts';

/** A registry's own files, by the name of their schema. */
export type OwnFormat = 'server' | 'tools-lock' | 'catalog' | 'taxonomy' | 'config';

/** A file that was named on the command line, or is in a folder that was. */
export interface GivenFile extends Parsed {
  /** Absent when it did not parse or was not recognised, which `findings` then says. */
  format?: Format | OwnFormat;
  /** The file beside it that belongs to it. */
  companion?: Parsed;
}

/** Reads files, and the JSON and YAML files in folders. One at a time, since there may be very many. */
export function* readGivenFiles(paths: readonly string[], from?: string): Generator<GivenFile> {
  const format = from === undefined ? undefined : formatNamed(from);
  const files = new Map<string, { isNamed: boolean }>();
  for (const path of paths) {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new UsageError(`${path} does not exist`, /^https?:/.test(path) ? 'download it first' : undefined);
    if (!stats.isDirectory()) files.set(join(path), { isNamed: true });
    else for (const file of filesIn(path)) files.set(file, files.get(file) ?? { isNamed: false });
  }
  for (const [file, { isNamed }] of files) {
    const isCompanion = FORMATS.some(
      ({ companion }) => companion?.name === basename(file) && files.has(join(dirname(file), companion.beside)),
    );
    if (!isCompanion) yield readGivenFile(file, format, isNamed);
  }
}

function filesIn(folder: string): string[] {
  const ignore = ['**/node_modules/**', '**/.git/**'];
  // Of TOML files only Codex's, since a project has many others.
  const files = globSync(['**/*.{json,jsonc,yaml,yml}', '**/config.toml'], {
    cwd: folder,
    dot: true,
    nodir: true,
    nocase: true,
    ignore,
  });
  if (files.length === 0) throw new UsageError(`${folder} has no JSON or YAML file`);
  return files.sort(compareText).map((file) => join(folder, file));
}

function readGivenFile(file: string, from: Format | undefined, isNamed: boolean): GivenFile {
  // A folder may hold other files, and they are only skipped.
  const severity = isNamed ? 'error' : 'warning';
  const parsed = readLeniently(file, from);
  const { document } = parsed;
  // Until its format is known, it may be anyone's. A registry's own files hold digests, which reports may show.
  document.isPersonal = true;
  if (document.value === undefined) return parsed;

  const matches = recognise(document.value);
  const guess = matches[0] ?? guessFormat(document);
  // In a folder, --from picks among the files rather than forcing a format on a package.json.
  if (from && (isNamed || guess)) return withFormat(parsed, from);
  if (!guess) {
    const message = `${file} is in no known format${isNamed ? '' : ', and is skipped'}`;
    const names = namesOf(FORMATS.filter((format) => format.matches));
    return unrecognised(document, message, { hint: `name one with --from: ${listOf(names, 'or')}`, severity });
  }
  if (matches.length > 1) {
    const message = `${file} is ambiguous: it could be ${listOf(namesOf(matches), 'or')}`;
    return unrecognised(document, message, { hint: 'name one with --from' });
  }
  return withFormat(parsed, guess);
}

function unrecognised(document: Document, message: string, more: Pick<Finding, 'hint' | 'severity'>): GivenFile {
  return { document, findings: [finding(formatRules.unknownFormat, { document, path: [] }, message, more)] };
}

function withFormat({ document, findings }: Parsed, format: Format | OwnFormat): GivenFile {
  document.isPersonal = typeof format !== 'string' && format.reader?.isPersonal;
  if (typeof format === 'string' || !format.companion) return { document, findings, format };
  const path = join(dirname(document.file), format.companion.name);
  return { document, findings, format, companion: existsSync(path) ? readDocument(path, path) : undefined };
}

function sizeLimit(name: string, from: Format | undefined): number {
  if (name === 'catalog.json') return CATALOG_BYTES;
  const isYamlEntry = !from && ENTRY_NAMES.includes(name) && /\.ya?ml$/.test(name);
  return isYamlEntry ? ENTRY_BYTES : FILE_BYTES;
}

/** Parses a file, with comments and trailing commas if its name or its format allows them. */
function readLeniently(file: string, from: Format | undefined): Parsed {
  if (/\.toml$/i.test(file)) return readDocument(file, file, { syntax: 'toml', parse: parseToml });
  const levels = basename(file) === 'catalog.json' ? CATALOG_LEVELS : undefined;
  const strict = readDocument(file, file, { limit: sizeLimit(basename(file), from), levels });
  const { text, bom, syntax, value } = strict.document;
  const [problem] = strict.findings;
  if (value !== undefined || syntax !== 'json' || problem?.rule !== fileRules.syntax) return strict;

  const lenient = parseDocument(file, savedText({ text, bom }), { comments: true });
  if (/\.jsonc$/i.test(file)) return lenient;
  const failedAtComment = text[problem.place.span?.offset ?? 0] === '/';
  if (lenient.document.value === undefined) return failedAtComment ? lenient : strict;

  const formats = from ? [from] : recognise(lenient.document.value);
  const comments = formats.find((format) => format.comments)?.comments;
  if (comments?.areAllowedIn(lenient.document)) return lenient;
  if (!comments || !failedAtComment) return strict;
  const place = { ...problem.place, document: lenient.document };
  lenient.findings.push(finding(formatRules.nonstandard, place, comments.warning, { hint: comments.hint }));
  return lenient;
}

/** For a file that shows no sign of an outside format: one of a registry's own, or one that only its name gives away. */
function guessFormat({ file, value }: Document): Format | OwnFormat | undefined {
  const has = (...keys: string[]): boolean => hasAnyKey(value, ...keys);
  const name = basename(file);
  if (name === LOCK_NAME || (has('schema_version') && has('protocol'))) return 'tools-lock';
  if (has('schema_version') && has('domains', 'profiles')) return 'catalog';
  if (name === TAXONOMY_FILE || (has('domains') && has('version'))) return 'taxonomy';
  if (has('safety_level', 'sources') && has('name', 'description', 'domain', 'status')) return 'server';
  if (name === 'config.yaml' && has('namespace', 'rules', 'profiles', 'lock')) return 'config';
  const outside = FORMATS.find((format) => format.matchesName?.(name, value));
  return outside ?? (ENTRY_NAMES.includes(name) ? 'server' : undefined);
}
