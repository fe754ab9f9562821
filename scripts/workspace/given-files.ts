import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { globSync } from 'glob';
import { UsageError } from '../core/errors.ts';
import { compareText, isObject } from '../core/json.ts';
import { CATALOG_BYTES, ENTRY_BYTES, FILE_BYTES } from '../core/limits.ts';
import { listOf } from '../core/words.ts';
import { type Parsed, parseDocument, readDocument } from '../documents/document.ts';
import { fileRules } from '../documents/file-rules.ts';
import { type Document, type Finding, finding, wholeFile } from '../documents/finding.ts';
import { isClientFile } from '../formats/mcp-servers/sections.ts';
import { READERS, type ServerFormat } from '../formats/readers.ts';
import { FORMATS, recognise } from '../formats/recognise.ts';
import { formatRules } from '../rules/outside-formats.ts';
import { ENTRY_NAMES, LOCK_NAME, TAXONOMY_FILE } from './layout.ts';

/** What `--from` takes. */
export type GivenFormat = ServerFormat | 'tools-registry';

/** A registry's own files, by the name of their schema. */
export type OwnFormat = 'server' | 'tools-lock' | 'catalog' | 'taxonomy' | 'config';

/** A file that was named on the command line, or is in a folder that was. */
export interface GivenFile extends Parsed {
  /** Absent when it did not parse or was not recognised, which `findings` then says. */
  format?: GivenFormat | OwnFormat;
  /** The file beside it that belongs to it. */
  companion?: Parsed;
}

export function listsServers(format: GivenFile['format']): format is ServerFormat {
  return format !== undefined && Object.hasOwn(READERS, format);
}

/** Reads files, and the JSON and YAML files in folders. One at a time, since there may be very many. */
export function* readGivenFiles(paths: readonly string[], from?: GivenFormat): Generator<GivenFile> {
  const files = new Map<string, { isNamed: boolean }>();
  for (const path of paths) {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new UsageError(`${path} does not exist`, /^https?:/.test(path) ? 'download it first' : undefined);
    if (!stats.isDirectory()) files.set(join(path), { isNamed: true });
    else for (const file of filesIn(path)) files.set(file, files.get(file) ?? { isNamed: false });
  }
  for (const [file, { isNamed }] of files) {
    const isCompanion = basename(file) === READERS.docker.companion && files.has(join(dirname(file), 'server.yaml'));
    if (!isCompanion) yield readGivenFile(file, from, isNamed);
  }
}

function filesIn(folder: string): string[] {
  const ignore = ['**/node_modules/**', '**/.git/**'];
  const files = globSync('**/*.{json,jsonc,yaml,yml}', { cwd: folder, dot: true, nodir: true, nocase: true, ignore });
  if (files.length === 0) throw new UsageError(`${folder} has no JSON or YAML file`);
  return files.sort(compareText).map((file) => join(folder, file));
}

function readGivenFile(file: string, from: GivenFormat | undefined, isNamed: boolean): GivenFile {
  const unknown = (message: string, hint: string, place = wholeFile(file)): Finding =>
    finding(formatRules.unknownFormat, place, message, { hint, severity: isNamed ? 'error' : 'warning' });
  if (/\.toml$/i.test(file)) {
    const found = unknown(`${file} is TOML, and only JSON and YAML are read`, 'put its servers in an mcpServers file');
    return { document: found.place.document, findings: [found] };
  }
  const parsed = readLeniently(file, from);
  const { document, findings } = parsed;
  if (document.value === undefined) return parsed;

  const matches = recognise(document.value);
  const guesses = matches.length > 0 ? matches : formatByName(document);
  // In a folder, --from picks among the files rather than forcing a format on a package.json.
  const formats = from && (isNamed || guesses.length > 0) ? [from] : guesses;
  const [format] = formats;
  if (format === undefined || formats.length > 1) {
    const place = { document, path: [] };
    const found =
      format === undefined
        ? unknown(
            `${file} is in no known format${isNamed ? '' : ', and is skipped'}`,
            `name one with --from: ${listOf(FORMATS, 'or')}`,
            place,
          )
        : {
            ...unknown(`${file} is ambiguous: it could be ${listOf(formats, 'or')}`, 'name one with --from', place),
            severity: undefined,
          };
    return { document, findings: [found] };
  }
  const name = listsServers(format) ? READERS[format].companion : undefined;
  const beside = name && join(dirname(file), name);
  return {
    document,
    findings,
    format,
    companion: beside && existsSync(beside) ? readDocument(beside, beside) : undefined,
  };
}

/** Parses a file, with the comments and trailing commas that a client's own file may have. */
function readLeniently(file: string, from: GivenFormat | undefined): Parsed {
  const name = basename(file);
  const limit =
    name === 'catalog.json'
      ? CATALOG_BYTES
      : ENTRY_NAMES.includes(name) && !from && /\.ya?ml$/.test(name)
        ? ENTRY_BYTES
        : FILE_BYTES;
  const strict = readDocument(file, file, { limit });
  const { text, bom, syntax, value } = strict.document;
  const [problem] = strict.findings;
  if (value !== undefined || syntax !== 'json' || problem?.rule !== fileRules.syntax) return strict;

  const lenient = parseDocument(file, (bom ? '\uFEFF' : '') + text, { comments: true });
  const isComment = text[problem.place.span?.offset ?? 0] === '/';
  if (lenient.document.value === undefined) return isComment || /\.jsonc$/i.test(file) ? lenient : strict;
  const isMcpServers = from ? from === 'mcp-servers' : recognise(lenient.document.value).includes('mcp-servers');
  if (/\.jsonc$/i.test(file) || (isMcpServers && isClientFile(lenient.document))) return lenient;
  if (!isMcpServers || !isComment) return strict;
  const place = { ...problem.place, document: lenient.document };
  const hint = 'VS Code, Gemini CLI, Zed and OpenCode allow them';
  lenient.findings.push(finding(formatRules.nonstandard, place, 'some clients refuse a file with comments', { hint }));
  return lenient;
}

/** A registry's own files, and files so broken that only their name tells what they are. */
function formatByName({ file, value }: Document): (GivenFormat | OwnFormat)[] {
  const has = (...keys: string[]): boolean => isObject(value) && keys.some((key) => key in value);
  const name = basename(file);
  if (name === LOCK_NAME || (has('schema_version') && has('protocol'))) return ['tools-lock'];
  if (has('schema_version') && has('domains', 'profiles')) return ['catalog'];
  if (name === TAXONOMY_FILE || (has('domains') && has('version'))) return ['taxonomy'];
  if (has('safety_level', 'sources') && has('name', 'description', 'domain', 'status')) return ['server'];
  if (name === 'server.json' && !has('domain')) return ['server-json'];
  if (ENTRY_NAMES.includes(name)) return [has('about', 'meta', 'image') ? 'docker' : 'server'];
  if (name === 'tools_registry.json') return ['tools-registry'];
  if (name === 'config.yaml' && has('namespace', 'rules', 'profiles', 'lock')) return ['config'];
  return /^\.?mcp(_config)?\.json$|^claude_desktop_config\.json$/.test(name) ? ['mcp-servers'] : [];
}
