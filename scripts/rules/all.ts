import { fileRules } from '../documents/file-rules.ts';
import type { RuleInfo } from '../documents/finding.ts';
import { rules } from './index.ts';
import { layoutRules } from './layout.ts';
import { formatRules } from './outside-formats.ts';

/** Every rule that can appear in a report, by what it looks at. */
export const ruleGroups: Record<string, readonly RuleInfo[]> = {
  'Reading a file': Object.values(fileRules),
  "A registry's layout": Object.values(layoutRules),
  'Servers and tools': rules,
  "Other projects' formats": Object.values(formatRules),
};

export const allRules: readonly RuleInfo[] = Object.values(ruleGroups).flat();
