import { wholeFile } from '../documents/finding.ts';
import type { Rule } from './rule.ts';

export const emptyRegistry: Rule = {
  id: 'empty-registry',
  severity: 'warning',
  summary: 'The registry has no servers and no tools, which may mean that the wrong folder was checked.',
  registry({ files, servers, tools, unreadIds, hasUnreadIds, taxonomy }, report) {
    if (!files || hasUnreadIds || servers.length + tools.length + unreadIds.size > 0) return;
    report(taxonomy?.at() ?? wholeFile('registry'), 'the registry has no entries', {
      hint: 'add one with: mcp-roster add <id>',
    });
  },
};
