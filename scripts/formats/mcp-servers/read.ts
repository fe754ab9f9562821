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
import { isClientFile, type Section, sectionsOf } from './sections.ts';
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
  const readable = sections.filter(({ path }) => isObject(valueAt(document.value, path)));
  const foreignServers = readable.flatMap((section) =>
    Object.keys(valueAt(document.value, section.path) as JsonObject).map(
      (name): ForeignServer => ({
        label: name,
        place: keyOf({ document, path: [...section.path, name] }),
        translate: (id) => translate(id, name, document, section, ports),
      }),
    ),
  );
  return { foreignServers: readable.length > 0 ? foreignServers : undefined, findings };
}

/** Checks all but the entries, each of which is checked on its own. */
function checkOutline(document: Document, sections: Section[]): Finding[] {
  if (sections.length === 0)
    return checkPart(document, document.value, 'mcp-servers', (path) => path, OPTIONS).findings;
  return sections.flatMap(({ path: base }) => {
    const servers = valueAt(document.value, base);
    const outline = {
      ...(!isClientFile(document) && (document.value as JsonObject)),
      mcpServers: isObject(servers) ? {} : servers,
    };
    const inFile = (path: Path): Path => (path[0] === 'mcpServers' ? base : path);
    return checkPart(document, outline, 'mcp-servers', inFile, OPTIONS).findings;
  });
}

function translate(
  id: string,
  name: string,
  document: Document,
  section: Section,
  ports: Map<number, Place> | undefined,
): Translation {
  const path = [...section.path, name];
  const alone = { mcpServers: Object.fromEntries([[name, structuredClone(valueAt(document.value, path))]]) };
  // Zed itself saved "env": null in its older, nested form of a command.
  const command = valueAt(alone.mcpServers, [name, 'command']);
  if (isObject(command) && command.env === null) delete command.env;
  const inFile = (inner: Path): Path => [...section.path, ...inner.slice(1)];
  const check = (): ReturnType<typeof checkPart<McpServersFile>> =>
    checkPart(document, alone, 'mcp-servers', inFile, OPTIONS);
  const first = check();
  // "PORT": 3000 is a mistake, but a clear one.
  const unquoted = first.findings.filter(
    ({ fix, place }) => fix && 'quote' in fix && place.path.length > path.length + 1,
  );
  for (const { place } of unquoted) {
    const inner = place.path.slice(section.path.length);
    Object.assign(valueAt(alone.mcpServers, inner.slice(0, -1)) as object, {
      [String(inner.at(-1))]: sourceText(place),
    });
  }
  const { checked, findings } = unquoted.length > 0 ? check() : first;
  const draft = new Draft(id, { document, path }, findings);
  for (const found of unquoted) {
    draft.reportRecoverable({ ...found, secret: isCredentialName(String(found.place.path.at(-1))) });
  }
  const part = checked && partOf<string | McpServer>(checked, 'mcpServers', name);
  if (part?.value === undefined) return draft.finish();

  const report = (found: Finding): void => draft.report(found);
  if (ports) checkResolved(part, ports).forEach(report);
  else checkNoRuntimeFields(part, report);
  const entry = isExtension(part) ? undefined : readEntry(part, report);
  if (entry?.form === 'github' && !ports) checkRepository(part as Checked<McpServer>, report);
  translateEntry(name, entry, part, section.dialect, draft);
  return draft.finish();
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
