import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { displayUrl, download, isUrl } from '../../core/download.ts';
import { UsageError } from '../../core/errors.ts';
import { valueAt } from '../../core/json.ts';
import { FILE_BYTES } from '../../core/limits.ts';
import { paintFor } from '../../core/paint.ts';
import { decodeText, readBytes } from '../../core/text.ts';
import { toDiagnostics } from '../../documents/diagnostic.ts';
import { type Parsed, parseDocument, readDocument } from '../../documents/document.ts';
import { fileRules } from '../../documents/file-rules.ts';
import { type Finding, finding, isBlocking, keyOf, type Place } from '../../documents/finding.ts';
import { prettyDiagnostics } from '../../documents/reporters/pretty.ts';
import { ValidationError } from '../../documents/validation-error.ts';
import { checkMcpServersInput } from '../../formats/mcp-servers/input.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import type { RequestedServer } from './resolve.ts';

const JSON_ONLY = { syntax: 'json' } as const;

/** The servers of all the inputs of `resolve`, merged. Throws if any input has an error, and prints the warnings. */
export async function readInputs(locations: readonly string[], terminal: Terminal): Promise<RequestedServer[]> {
  const servers: RequestedServer[] = [];
  const findings: Finding[] = [];
  const places = new Map<string, Place>();
  const faulty: string[] = [];
  for (const location of new Set(locations)) {
    const parsed = await read(location, terminal);
    const { input, findings: found } =
      parsed.findings.length > 0 ? { ...parsed, input: undefined } : checkMcpServersInput(parsed.document);
    const folder = isUrl(location) ? undefined : dirname(resolve(location));
    for (const { name, place, ...entry } of input?.entries ?? []) {
      const related = places.get(name);
      places.set(name, keyOf(place));
      if (related)
        found.push(
          finding(fileRules.duplicateKey, keyOf(place), `the server "${name}" is defined twice`, {
            related,
            hint: 'rename or remove one',
          }),
        );
      if (valueAt(parsed.document.value, ['mcpServers', name, 'disabled']) === true) {
        terminal.warn(`${name}: "disabled" has no place in the output, so the server is resolved like any other`);
      }
      if (entry.form === 'remote') {
        const hint = 'a remote server starts no process; add it to the registry, and give its id here';
        found.push(finding(fileRules.missingField, keyOf(place), 'the required field "command" is missing', { hint }));
      } else servers.push({ name, entry, folder, fileToken: input?.githubToken });
    }
    if (found.some(isBlocking)) faulty.push(parsed.document.file);
    for (const each of found) findings.push(each);
  }
  const diagnostics = toDiagnostics(findings);
  if (faulty.length > 0) throw new ValidationError(faulty.length === 1 ? faulty.join() : 'the input', diagnostics);
  if (diagnostics.length > 0) terminal.stderr.write(prettyDiagnostics(diagnostics, paintFor(terminal.stderr)));
  return servers;
}

async function read(location: string, terminal: Terminal): Promise<Parsed> {
  if (location.startsWith('s3://'))
    throw new UsageError(
      'S3 is read through a presigned https link',
      'make one with "aws s3 presign", or pipe in "aws s3 cp URL -"',
    );
  if (location !== '-' && !isUrl(location)) {
    if (!existsSync(location)) throw new UsageError(`${location} does not exist`);
    return readDocument(location, location, JSON_ONLY);
  }
  const name = location === '-' ? 'stdin' : displayUrl(location);
  const bytes = await (location === '-'
    ? readBytes(terminal.stdin, FILE_BYTES, name)
    : download(location, { limit: FILE_BYTES }));
  return parseDocument(name, decodeText(bytes, name), JSON_ONLY);
}
