import { didYouMean } from '../core/suggest.ts';
import { matchesWildcard } from '../core/wildcard.ts';
import type { Rule } from './rule.ts';

export const unmatchedToolAccess: Rule = {
  id: 'unmatched-tool-access',
  severity: 'warning',
  validateOnly: true,
  summary: "A name or pattern in `tool_access` matches no tool in the server's lock.",
  server({ server: { id, value, lock, at } }, report) {
    if (!value.tool_access || !lock?.value.tools || lock.lost()) return;
    const names = lock.value.tools.map(({ name }) => name);
    for (const list of ['allow', 'deny'] as const) {
      for (const [index, pattern] of value.tool_access[list]?.entries() ?? []) {
        if (names.some((name) => matchesWildcard(pattern, name))) continue;
        const hint = didYouMean(pattern.replace(`${id}.`, ''), names) ?? `see the names with: mcp-roster show ${id}`;
        report(at('tool_access', list, index), `"${pattern}" matches no tool that ${id} lists`, { hint });
      }
    }
  },
};
