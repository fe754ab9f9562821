import { isObject, type JsonObject, type Path, valueAt } from '../../core/json.ts';
import { type Document, type Finding, finding, keyOf, type Place } from '../../documents/finding.ts';
import { sourceText } from '../../documents/locate.ts';
import { type Checked, partOf } from '../../documents/shape.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import { isCredentialName } from '../../secrets/names.ts';
import type { ForeignServer, Reading, Translation } from '../adapter.ts';
import { checkPart } from '../check-part.ts';
import { Draft } from '../draft.ts';
import { checkNoRuntimeFields, readEntry } from './entry.ts';
import { checkResolved } from './metadata.ts';
import { normalise } from './normalise.ts';
import { isClientFile, membersOf, type Section, sectionsOf } from './sections.ts';
import { isSwitchedOff, toolAccessOf } from './switches.ts';
import { translateEntry } from './translate.ts';
import type { McpServer, McpServersFile } from './types.generated.ts';

const OPTIONS = { lenient: true };

/** The servers of an mcpServers file or a client's config. */
export function read(document: Document): Reading {
  return readFile(document, undefined);
}

/** The servers of what `resolve` wrote. */
export function readMetadata(document: Document): Reading {
  return readFile(document, new Map());
}

/** `ports` is given for resolved metadata only. */
function readFile(document: Document, ports: Map<number, Place> | undefined): Reading {
  const sections = sectionsOf(document).filter(({ path }) => !ports || path.length === 1);
  const findings = checkOutline(document, sections);
  const readable = sections.filter((section) => membersOf(document, section));
  const foreignServers = readable.flatMap((section) =>
    (membersOf(document, section) ?? []).map(({ name, step }): ForeignServer => {
      const place = { document, path: [...section.path, step] };
      return { label: name, place: keyOf(place), translate: (id) => translate(id, name, place, section, ports) };
    }),
  );
  return { foreignServers: readable.length > 0 ? foreignServers : undefined, findings };
}

/** Checks all but the entries, each of which is checked on its own. */
function checkOutline(document: Document, sections: Section[]): Finding[] {
  if (sections.length === 0)
    return checkPart(document, document.value, 'mcp-servers', (path) => path, OPTIONS).findings;
  return sections.flatMap((section) => {
    const { path: base } = section;
    const servers = valueAt(document.value, base);
    const outline = {
      ...(!isClientFile(document) && (document.value as JsonObject)),
      mcpServers: membersOf(document, section) ? {} : servers,
    };
    const inFile = (path: Path): Path => (path[0] === 'mcpServers' ? base : path);
    return checkPart(document, outline, 'mcp-servers', inFile, OPTIONS).findings;
  });
}

function translate(
  id: string,
  name: string,
  whole: Place,
  section: Section,
  ports: Map<number, Place> | undefined,
): Translation {
  const { document, path } = whole;
  const { server, asWritten, unset } = normalise(valueAt(document.value, path));
  const alone = { mcpServers: Object.fromEntries([[name, server]]) };
  const inFile = (inner: Path): Path => (inner.length < 2 ? section.path : [...path, ...asWritten(inner.slice(2))]);
  // These clients take a number or a null for a variable's value. For the others it is a mistake, but a clear one.
  const isAccepted = section.dialect.syntax === 'vscode' || document.syntax === 'yaml';
  const check = (): ReturnType<typeof checkPart<McpServersFile>> =>
    checkPart(document, alone, 'mcp-servers', inFile, OPTIONS);
  const first = check();
  const unquoted = first.findings.filter(
    ({ fix, place }) => fix && 'quote' in fix && place.path.length > path.length + 1,
  );
  for (const { place } of unquoted) setText(server, place.path.slice(path.length), asWritten, sourceText(place));
  const { checked, findings } = unquoted.length > 0 ? check() : first;
  const draft = new Draft(id, { document, path }, findings);
  for (const inner of unset)
    draft.infer({ document, path: [...path, ...inner] }, 'an entry cannot unset a variable, so this one is inherited');
  for (const found of isAccepted ? [] : unquoted) {
    draft.reportRecoverable({ ...found, secret: isCredentialName(String(found.place.path.at(-1))) });
  }
  const part = checked && partOf<string | McpServer>(checked, 'mcpServers', name);
  const isOff = isSwitchedOff(whole, name);
  if (part?.value === undefined) return { ...draft.finish(), isOff };

  const report = (found: Finding): void => draft.report(found);
  if (ports) checkResolved(part, ports).forEach(report);
  else checkNoRuntimeFields(part, report);
  const entry = isExtension(part) ? undefined : readEntry(part, report);
  if (entry?.form === 'github' && !ports) checkRepository(part as Checked<McpServer>, report);
  translateEntry(name, entry, part, section.dialect, draft);
  draft.set('tool_access', toolAccessOf(whole, name), whole);
  return { ...draft.finish(), isOff };
}

/** `written` is the path as the file has it, which starts with other keys where a field was moved. */
function setText(server: unknown, written: Path, asWritten: (path: Path) => Path, text: string): void {
  for (const key of Object.keys(server as JsonObject)) {
    const base = asWritten([key]);
    if (base.some((step, depth) => step !== written[depth])) continue;
    const path = [key, ...written.slice(base.length)];
    Object.assign(valueAt(server, path.slice(0, -1)) as object, { [String(path.at(-1))]: text });
  }
}

/** Zed lists the settings of servers that its extensions start, with no word of how. */
function isExtension({ value, at }: Checked<string | McpServer>): boolean {
  return at().path[0] === 'context_servers' && isObject(value) && !value.command && !value.url && 'settings' in value;
}

function checkRepository({ value, at }: Checked<McpServer>, report: (found: Finding) => void): void {
  const place = at('github_repo');
  const { FMCP_GITHUB_TOKEN, GITHUB_TOKEN } = process.env;
  if (!(value.github_token || valueAt(place.document.value, ['github_token']) || FMCP_GITHUB_TOKEN || GITHUB_TOKEN)) {
    const hint =
      'a private repository needs "github_token" in the entry or the file, FMCP_GITHUB_TOKEN or GITHUB_TOKEN';
    report(finding(formatRules.githubToken, place, 'no GitHub token is available', { hint }));
  }
  if (value.command === undefined) {
    const message = 'this starts only if the repository has a metadata.json, or a README that shows its config';
    report(finding(formatRules.readmeFallback, place, message, { hint: 'add "command" and "args" to be sure' }));
  }
}
