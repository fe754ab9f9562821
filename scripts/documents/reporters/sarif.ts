import { formatJson } from '../../core/json.ts';
import { packageVersion } from '../../core/package.ts';
import { type Diagnostic, endOf } from '../diagnostic.ts';
import type { RuleInfo } from '../finding.ts';

const SCHEMA_URL = 'https://json.schemastore.org/sarif-2.1.0.json';

/** A SARIF 2.1.0 log. `prefix` leads from the top of the repository to the registry root. */
export function sarifLog(diagnostics: readonly Diagnostic[], rules: readonly RuleInfo[], prefix: string): string {
  const location = (located: NonNullable<Diagnostic['related']>): object => {
    const { file, line, column } = located;
    const end = endOf(located) ?? located;
    return {
      physicalLocation: {
        artifactLocation: { uri: (prefix + file).toWellFormed().split(/[\\/]/).map(encodeURIComponent).join('/') },
        region: { startLine: line, startColumn: column, endLine: end.line, endColumn: end.column },
      },
    };
  };
  // Viewers read [text](target) in a message as a link.
  const literal = (text: string): string => text.replace(/[[\]]/g, '\\$&');
  const driver = {
    name: 'mcp-roster',
    version: packageVersion,
    rules: rules.map(({ id, summary, severity, mandatory }) => ({
      id,
      shortDescription: { text: summary },
      fullDescription: { text: summary },
      help: {
        text: `${summary} ${mandatory ? 'It cannot be lowered.' : `To change its severity, set "${id}" under "rules" in registry/config.yaml.`}`,
      },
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
  return formatJson({
    $schema: SCHEMA_URL,
    version: '2.1.0',
    runs: [{ tool: { driver }, columnKind: 'utf16CodeUnits', results }],
  });
}
