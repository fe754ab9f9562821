import { isAbsolute, relative, sep } from 'node:path';
import { formatJson } from '../../core/json.ts';
import { paintFor, plain } from '../../core/paint.ts';
import { githubAnnotations } from '../../documents/reporters/github.ts';
import { sarifLog } from '../../documents/reporters/sarif.ts';
import type { Registry } from '../../model/registry.ts';
import { allRules } from '../../rules/all.ts';
import type { Validation } from '../../workspace/validate.ts';
import { validationSummary } from './summary.ts';

export const REPORT_FORMATS = ['pretty', 'json', 'github', 'sarif'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

/** GitHub finds a file from the top of the repository, of which the registry may be a subfolder. */
export function repositoryPrefix(folder: string): string {
  const path = relative(process.env.GITHUB_WORKSPACE ?? process.cwd(), folder);
  return path === '' || path.startsWith('..') || isAbsolute(path) ? '' : `${path.replaceAll(sep, '/')}/`;
}

/** A validation as text for stdout. `folder` is what its file names are relative to. */
export async function renderValidation(
  validation: Validation,
  registry: Registry,
  format: ReportFormat,
  folder: string,
): Promise<string> {
  const { diagnostics } = validation;
  switch (format) {
    case 'json':
      return formatJson(validation);
    case 'sarif':
      return sarifLog(diagnostics, allRules, repositoryPrefix(folder));
    case 'github':
      return (
        githubAnnotations(diagnostics, repositoryPrefix(folder)) +
        validationSummary(validation, registry, plain).replaceAll('##[', '## [')
      );
    case 'pretty': {
      const paint = paintFor(process.stdout);
      const frames =
        diagnostics.length > 0
          ? (await import('../../documents/reporters/pretty.ts')).prettyDiagnostics(diagnostics, paint)
          : '';
      return frames + validationSummary(validation, registry, paint);
    }
  }
}
