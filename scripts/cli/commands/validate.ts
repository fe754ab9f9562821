import { countOf } from '../../core/suggest.ts';
import { findRoot } from '../../workspace/root.ts';
import { type Inspection, inspectAndFix, inspectRegistry, toValidation } from '../../workspace/validate.ts';
import { type Define, examples, formatOption, rootOption } from '../command.ts';
import { notice, print } from '../output.ts';
import { REPORT_FORMATS, type ReportFormat, renderValidation } from '../validation-report.ts';

interface Options {
  root?: string;
  fix?: boolean;
  strict?: boolean;
  format: ReportFormat;
}

export const define: Define = (command) => {
  command
    .addOption(rootOption())
    .option('--fix', 'apply the fixes that cannot change what was meant')
    .option('--strict', 'fail on warnings too')
    .addOption(formatOption(...REPORT_FORMATS))
    .addHelpText('after', examples('validate', 'validate --fix'))
    .action(async (options: Options) => {
      const folder = findRoot(options.root);
      const inspect = (): Inspection => inspectRegistry(folder);
      const inspection = options.fix ? inspectAndFix(inspect, folder) : { ...inspect(), fixed: 0 };
      if (options.fix) notice(`Fixed ${countOf(inspection.fixed, 'problem')}.`);
      const validation = toValidation(inspection, options.strict);
      print(await renderValidation(validation, inspection.registry, options.format, folder));
      if (!validation.ok) process.exitCode = 1;
    });
};
