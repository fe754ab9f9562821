import { isObject, type Path } from '../../core/json.ts';
import { type Document, type Finding, isBlocking, type Place } from '../../documents/finding.ts';
import { spanOf } from '../../documents/locate.ts';
import { checkShape, partOf } from '../../documents/shape.ts';
import { checkNoRuntimeFields, type McpServersEntry, readEntry } from './entry.ts';
import type { McpServer, McpServersFile } from './types.generated.ts';

type InputEntry = McpServersEntry & { name: string; place: Place };

export interface McpServersInput {
  /** The token at the top of the file. */
  githubToken?: string;
  entries: InputEntry[];
}

const PRIVATE_KEYS = new Set<unknown>(['github_token', 'env', 'environment', 'headers']);

/**
 * Checks a file that is about to be resolved. `input` is absent when it has errors. Such a file may rightly hold
 * credentials, so they are not findings, and no finding shows a token or the value of a variable.
 */
export function checkMcpServersInput(saved: Document): { input?: McpServersInput; findings: Finding[] } {
  const document = withoutPrivateText(saved);
  const { checked: file, findings } = checkShape<McpServersFile>(document, 'mcp-servers', { lenient: true });
  const report = (found: Finding): number => findings.push(found);
  const entries = Object.keys(file?.value.mcpServers ?? {}).flatMap((name) => {
    const part = partOf<string | McpServer>(file as NonNullable<typeof file>, 'mcpServers', name);
    checkNoRuntimeFields(part, report);
    const entry = readEntry(part, report);
    return entry ? [{ ...entry, name, place: part.at() }] : [];
  });
  if (!file || findings.some(isBlocking)) return { findings };
  return { input: { githubToken: file.value.github_token, entries }, findings };
}

/** The same values, but a text for code frames in which the private ones are starred out. */
function withoutPrivateText(document: Document): Document {
  const characters = document.text.split('');
  const visit = (value: unknown, path: Path): void => {
    if (isObject(value)) for (const [key, child] of Object.entries(value)) visit(child, [...path, key]);
    if (typeof value !== 'string' || !path.some((key, depth) => depth !== 1 && PRIVATE_KEYS.has(key))) return;
    const { offset, length } = spanOf({ document, path });
    // The first and last characters are its quotes.
    characters.fill('*', offset + 1, offset + length - 1);
  };
  visit(document.value, []);
  return { ...document, text: characters.join('') };
}
