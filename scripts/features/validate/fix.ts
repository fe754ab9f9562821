import { resolve } from 'node:path';
import { groupBy } from '../../core/groups.ts';
import { writeFiles } from '../../core/write.ts';
import type { Finding } from '../../documents/finding.ts';
import { severityOf } from '../../documents/finding.ts';
import { applyFixes } from '../../documents/fix.ts';
import type { Inspection } from '../../workspace/validate.ts';

// A file shows one syntax error at a time, so each needs a round of its own.
const MAX_FIX_ROUNDS = 100;

/** Applies safe fixes until none is left. Findings name their files relative to `folder`, or absolutely. */
export function inspectAndFix(inspect: () => Inspection, folder: string): Inspection & { fixed: number } {
  let fixed = 0;
  for (let round = 0; ; round++) {
    const inspection = inspect();
    const severities = inspection.registry.settings?.value.rules;
    const fixable = inspection.findings.filter((found) => found.fix && severityOf(found, severities) !== 'off');
    const byFile = groupBy(fixable, ({ place }) => place.document.file);
    if (byFile.size === 0 || round === MAX_FIX_ROUNDS) return { ...inspection, fixed };
    writeFiles(
      [...byFile].map(([file, findings]) => {
        const { text, applied } = applyFixes((findings[0] as Finding).place.document, findings);
        fixed += applied;
        return [resolve(folder, file), text];
      }),
    );
  }
}
