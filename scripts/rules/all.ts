import { fileRules } from '../documents/file-rules.ts';
import type { RuleInfo } from '../documents/finding.ts';
import type { Settings } from '../model/types.generated.ts';
import { rules } from './index.ts';
import { layoutRules } from './layout.ts';
import { formatRules } from './outside-formats.ts';
import { policyRules } from './policy/run.ts';
import { waiverRules } from './waiver-rules.ts';

/** Every rule that can appear in a report, by what it looks at. */
export const ruleGroups: Record<string, readonly RuleInfo[]> = {
  'Reading a file': Object.values(fileRules),
  "A registry's layout": Object.values(layoutRules),
  'Servers and tools': rules,
  Waivers: Object.values(waiverRules),
  "Other projects' formats": Object.values(formatRules),
};

export const allRules: readonly RuleInfo[] = Object.values(ruleGroups).flat();

/** Ours, and those of a registry's policy. */
export function rulesOf(settings: Settings | undefined): RuleInfo[] {
  return [...allRules, ...policyRules(settings)];
}
