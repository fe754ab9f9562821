import { fileRules } from '../core/file-rules.ts';
import type { RuleInfo } from '../core/finding.ts';
import { formatRules } from '../formats/rules.ts';
import { rules } from '../rules/index.ts';
import { layoutRules } from '../rules/layout.ts';

/** Every rule that can appear in a report, by what it looks at. */
export const ruleGroups: Record<string, readonly RuleInfo[]> = {
  'Reading a file': Object.values(fileRules),
  "A registry's layout": Object.values(layoutRules),
  'Servers and tools': rules,
  "Other projects' formats": Object.values(formatRules),
};

export const allRules: readonly RuleInfo[] = Object.values(ruleGroups).flat();
