import { UsageError } from '../../core/errors.ts';
import { countOf } from '../../core/suggest.ts';
import { REPORT_FORMATS, type ReportFormat, renderValidation } from '../../features/validate/report.ts';
import { notice, print } from '../../terminal/terminal.ts';
import type { GivenFormat } from '../../workspace/given-files.ts';
import { findRoot } from '../../workspace/root.ts';
import { type Inspection, inspectAndFix, inspectRegistry, toValidation } from '../../workspace/validate.ts';
import { type Define, examples, formatOption, rootOption } from '../command.ts';
import { fromOption } from '../from-option.ts';

interface Options {
  root?: string;
  from?: GivenFormat;
  fix?: boolean;
  strict?: boolean;
  format: ReportFormat;
}

export const define: Define = (command) => {
  command
    .argument('[paths...]', 'files or folders in any known format, which need no registry')
    .addOption(rootOption())
    .addOption(fromOption())
    .option('--fix', 'apply the fixes that cannot change what was meant')
    .option('--strict', 'fail on warnings too')
    .addOption(formatOption(...REPORT_FORMATS))
    .addHelpText(
      'after',
      examples(
        'validate',
        'validate --fix',
        'validate server.json .vscode/mcp.json',
        'validate --from metadata metadata.json',
      ),
    )
    .action(async (paths: string[], options: Options) => {
      const { folder, inspect } = await subjectOf(paths, options);
      const inspection = options.fix ? inspectAndFix(inspect, folder) : { ...inspect(), fixed: 0 };
      if (options.fix) notice(`Fixed ${countOf(inspection.fixed, 'problem')}.`);
      const validation = toValidation(inspection, options.strict);
      print(await renderValidation(validation, inspection.registry, options.format, folder));
      if (!validation.ok) process.exitCode = 1;
    });
};

/** What to check, and the folder from which its findings name their files. */
async function subjectOf(paths: string[], options: Options): Promise<{ folder: string; inspect: () => Inspection }> {
  if (paths.length > 0) {
    // The adapters are loaded only here, so that checking a registry starts quickly.
    const { checkPaths } = await import('../../features/validate/check-paths.ts');
    return { folder: process.cwd(), inspect: () => checkPaths(paths, options) };
  }
  if (options.from !== undefined) throw new UsageError('--from needs the files to check');
  const folder = findRoot(options.root);
  return { folder, inspect: () => inspectRegistry(folder) };
}
