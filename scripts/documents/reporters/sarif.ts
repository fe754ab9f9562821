import { formatJson } from '../../core/json.ts';
import { packageVersion } from '../../core/package.ts';
import type { Diagnostic } from '../diagnostic.ts';
import type { RuleInfo } from '../finding.ts';

/** A SARIF 2.1.0 log. `prefix` leads from the top of the repository to the registry root. */
export function sarifLog(diagnostics: readonly Diagnostic[], rules: readonly RuleInfo[], prefix: string): string {
  const location = ({ file, line, column }: NonNullable<Diagnostic['related']>): object => ({
    physicalLocation: {
      artifactLocation: { uri: (prefix + file).toWellFormed().split(/[\\/]/).map(encodeURIComponent).join('/') },
      region: { startLine: line, startColumn: column },
    },
  });
  // Viewers read [text](target) in a message as a link.
  const literal = (text: string): string => text.replace(/[[\]]/g, '\\$&');
  const driver = {
    name: 'mcp-roster',
    version: packageVersion,
    rules: rules.map(({ id, summary, severity }) => ({
      id,
      shortDescription: { text: summary },
      defaultConfiguration: { level: severity },
    })),
  };
  const results = diagnostics.map((diagnostic) => ({
    ruleId: diagnostic.rule,
    level: diagnostic.severity,
    message: { text: literal([diagnostic.message, diagnostic.hint].filter(Boolean).join('; ')) },
    locations: [location(diagnostic)],
    ...(diagnostic.related && { relatedLocations: [location(diagnostic.related)] }),
  }));
  return formatJson({ version: '2.1.0', runs: [{ tool: { driver }, columnKind: 'utf16CodeUnits', results }] });
}
