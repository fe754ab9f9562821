import { formatJson } from '../../core/json.ts';
import { type Paint, plain } from '../../core/paint.ts';
import { githubAnnotations, repositoryPrefix } from '../../documents/reporters/github.ts';
import { sarifLog } from '../../documents/reporters/sarif.ts';
import type { Registry } from '../../model/registry.ts';
import { rulesOf } from '../../rules/all.ts';
import type { Validation } from '../../workspace/validate.ts';
import { validationSummary } from './summary.ts';

export const REPORT_FORMATS = ['pretty', 'json', 'github', 'sarif'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

/** A validation as text for stdout. `folder` is what its file names are relative to. */
export async function renderValidation(
  validation: Validation,
  registry: Registry,
  format: ReportFormat,
  folder: string,
  paint: Paint,
): Promise<string> {
  const { diagnostics } = validation;
  switch (format) {
    case 'json':
      return formatJson(validation);
    case 'sarif':
      return sarifLog(diagnostics, rulesOf(registry.settings?.value), repositoryPrefix(folder));
    case 'github':
      return (
        githubAnnotations(diagnostics, repositoryPrefix(folder)) +
        validationSummary(validation, registry, plain).replaceAll('##[', '## [')
      );
    case 'pretty': {
      const frames =
        diagnostics.length > 0
          ? (await import('../../documents/reporters/pretty.ts')).prettyDiagnostics(diagnostics, paint)
          : '';
      return frames + validationSummary(validation, registry, paint);
    }
  }
}
