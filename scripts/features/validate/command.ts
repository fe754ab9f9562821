import { UsageError } from '../../core/errors.ts';
import { paintFor } from '../../core/paint.ts';
import { countOf } from '../../core/words.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { findRoot } from '../../workspace/root.ts';
import { type Inspection, inspectRegistry, toValidation } from '../../workspace/validate.ts';
import { inspectAndFix } from './fix.ts';
import { type ReportFormat, renderValidation } from './report.ts';

export interface ValidateOptions {
  root?: string;
  from?: string;
  fix?: boolean;
  cache?: boolean;
  strict?: boolean;
  format: ReportFormat;
}

export async function validateCommand(paths: string[], options: ValidateOptions, terminal: Terminal): Promise<void> {
  const { folder, inspect } = await subjectOf(paths, options, terminal);
  const inspection = options.fix ? await inspectAndFix(inspect, folder) : { ...inspect(), fixed: 0 };
  if (options.fix) terminal.notice(`Fixed ${countOf(inspection.fixed, 'problem')}.`);
  const validation = toValidation(inspection, options.strict);
  terminal.print(
    await renderValidation(validation, inspection.registry, options.format, folder, paintFor(terminal.stdout)),
  );
  if (!validation.ok) terminal.exitCode = 1;
}

/** What to check, and the folder from which its findings name their files. */
async function subjectOf(
  paths: string[],
  options: ValidateOptions,
  terminal: Terminal,
): Promise<{ folder: string; inspect: () => Inspection }> {
  if (paths.length > 0) {
    if (options.cache) throw new UsageError('--cache is for a whole registry', 'leave out the paths');
    // The adapters are loaded only here, so that checking a registry starts quickly.
    const { checkPaths } = await import('../../features/validate/check-paths.ts');
    return { folder: process.cwd(), inspect: () => checkPaths(paths, options) };
  }
  if (options.from !== undefined) throw new UsageError('--from needs the files to check');
  const folder = findRoot(options.root);
  if (!options.cache) return { folder, inspect: () => inspectRegistry(folder) };
  const { inspectWithCache } = await import('./cache.ts');
  return { folder, inspect: () => inspectWithCache(folder, terminal.warn) };
}
