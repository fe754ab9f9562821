import { resolve } from 'node:path';
import { groupBy } from '../../core/groups.ts';
import { writeFiles } from '../../core/write.ts';
import { type Finding, severityOf } from '../../documents/finding.ts';
import { applyFixes } from '../../documents/fix.ts';
import type { Inspection } from '../../workspace/validate.ts';

// A file shows one syntax error at a time, and takes one rearrangement at a time, so each needs a round of its own.
const MAX_FIX_ROUNDS = 100;

/** Applies safe fixes until none is left. Findings name their files relative to `folder`, or absolutely. */
export async function inspectAndFix(
  inspect: () => Inspection,
  folder: string,
): Promise<Inspection & { fixed: number }> {
  let fixed = 0;
  for (let round = 0; ; round++) {
    const inspection = inspect();
    const severities = inspection.registry.settings?.value.rules;
    const fixable = inspection.findings.filter(
      (found) => found.fix && found.place.document.syntax !== 'toml' && severityOf(found, severities) !== 'off',
    );
    const files: [path: string, text: string][] = [];
    for (const [file, findings] of groupBy(round < MAX_FIX_ROUNDS ? fixable : [], ({ place }) => place.document.file)) {
      const { text, applied } = await applyFixes((findings[0] as Finding).place.document, findings);
      if (applied > 0) files.push([resolve(folder, file), text]);
      fixed += applied;
    }
    // What is left could not be applied, so the report must not offer it again.
    if (files.length === 0) return { ...inspection, findings: inspection.findings.map(withoutFix), fixed };
    writeFiles(files);
  }
}

function withoutFix(found: Finding): Finding {
  return { ...found, fix: undefined };
}
