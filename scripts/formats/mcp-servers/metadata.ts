import { fileRules } from '../../documents/file-rules.ts';
import { type Finding, finding, keyOf, type Place } from '../../documents/finding.ts';
import type { Checked } from '../../documents/shape.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import type { McpServer } from './types.generated.ts';

const REQUIRED = ['command', 'args', 'port', 'install_path'] as const;
const HINT = 'resolved metadata is written by: mcp-roster resolve <file>';

/** What is wrong with one entry of resolved metadata. `ports` gathers those of the entries before it. */
export function checkResolved({ value, at, lost }: Checked<string | McpServer>, ports: Map<number, Place>): Finding[] {
  if (typeof value === 'string') {
    return [finding(formatRules.mixedForms, at(), 'a package name has not been resolved to a command', { hint: HINT })];
  }
  const findings = REQUIRED.filter((field) => value[field] === undefined && !lost())
    // Where there is no form at all, that has been said.
    .filter((field) => field !== 'command' || value.github_repo !== undefined || value.url !== undefined)
    .map((field) => finding(fileRules.missingField, at(), `the required field "${field}" is missing`, { hint: HINT }));
  if (value.github_repo !== undefined) {
    const place = keyOf(at('github_repo'));
    findings.push(finding(formatRules.mixedForms, place, '"github_repo" has not been resolved', { hint: HINT }));
  }
  if (value.port === undefined) return findings;
  const related = ports.get(value.port);
  if (!related) ports.set(value.port, at('port'));
  else
    findings.push(
      finding(formatRules.runtimeField, at('port'), `two servers have the port ${value.port}`, { related }),
    );
  return findings;
}
