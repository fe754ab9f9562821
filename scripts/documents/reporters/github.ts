import { appendFileSync, statSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { printable } from '../../core/printable.ts';
import type { Diagnostic } from '../diagnostic.ts';

/** GitHub drops a step's whole summary when it is larger. */
export const SUMMARY_BYTES = 1024 * 1024;

function data(text: string): string {
  // "##[" is the runner's older command syntax, which it finds anywhere in a line.
  return printable(text, '\r\n')
    .replaceAll('%', '%25')
    .replaceAll('\r', '%0D')
    .replaceAll('\n', '%0A')
    .replaceAll('##[', '## [');
}

/** One GitHub Actions annotation. No text in it can end the command or start another. */
export function annotation(
  level: 'error' | 'warning' | 'notice',
  message: string,
  properties: Record<string, string | number> = {},
): string {
  const fields = Object.entries(properties).map(
    ([name, value]) => `${name}=${data(String(value)).replaceAll(':', '%3A').replaceAll(',', '%2C')}`,
  );
  // Only ten of a level are shown in place. The others reach the log as their message alone.
  const place = properties.file === undefined ? '' : `${properties.file}:${properties.line ?? 1}: `;
  return `::${level}${fields.length > 0 ? ' ' : ''}${fields.join(',')}::${data(place + message)}\n`;
}

/** `prefix` leads from the top of the repository, where GitHub looks for files, to the registry root. */
export function githubAnnotations(diagnostics: readonly Diagnostic[], prefix: string): string {
  return diagnostics
    .map(({ severity, message, hint, related, file, line, column, rule }) => {
      const text = [message, related && `The other is at ${related.file}:${related.line}.`, hint]
        .filter(Boolean)
        .join('\n');
      return annotation(severity, text, { file: prefix + file, line, col: column, title: rule });
    })
    .join('');
}

/** GitHub finds a file from the top of the repository, of which the registry may be a subfolder. */
export function repositoryPrefix(folder: string): string {
  const path = relative(process.env.GITHUB_WORKSPACE ?? process.cwd(), folder);
  return path === '' || path.startsWith('..') || isAbsolute(path) ? '' : `${path.replaceAll(sep, '/')}/`;
}

/** Adds to the summary of the job, if this is one. `render` is told how many bytes are left. */
export function appendToSummary(render: (room: number) => string): void {
  const file = process.env.GITHUB_STEP_SUMMARY;
  if (file) appendFileSync(file, render(SUMMARY_BYTES - (statSync(file, { throwIfNoEntry: false })?.size ?? 0)));
}
