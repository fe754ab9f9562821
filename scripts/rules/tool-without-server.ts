import { normalPath } from '../model/registry.ts';
import { toolsOf } from '../model/tools.ts';
import type { Rule } from './rule.ts';

export const toolWithoutServer: Rule = {
  id: 'tool-without-server',
  severity: 'warning',
  validateOnly: true,
  summary:
    "A tool's `mcp_server_path` leads to no entry, so nothing can start or probe it. Stubs pass, and so does a registry that has only tools.",
  registry(registry, report) {
    const { servers, files } = registry;
    const mayBeUnread =
      registry.hasUnreadIds || registry.unreadIds.size > 0 || servers.some(({ lost }) => lost('path'));
    if (servers.length === 0 || mayBeUnread) return;
    const told = new Set<string>();
    for (const { id, server, declared } of toolsOf(registry)) {
      if (server || !declared || !('mcp_server_path' in declared.value)) continue;
      const path = normalPath(declared.value.mcp_server_path ?? '');
      // A path that leads nowhere is bad-path's to report.
      const exists = ['file', 'folder'].includes(files?.inspect(path).kind ?? '');
      if (!exists || told.has(path) || ['stub', 'archived'].includes(declared.value.status ?? '')) continue;
      told.add(path);

      const names = [id.split('.')[0], path.split('/').at(-1)];
      const likely =
        servers.find(({ value }) => value.path !== undefined && path.startsWith(`${normalPath(value.path)}/`)) ??
        servers.find((candidate) => names.includes(candidate.id));
      let hint = `add "path: ${path}" to the entry of its server`;
      if (likely?.value.path !== undefined) hint = `to join it to ${likely.id}, write "${likely.value.path}" here`;
      else if (likely) hint = `to join them, add "path: ${path}" to ${likely.at().document.file}`;
      report(declared.at('mcp_server_path'), `no entry has the path "${path}", so ${id} has no server`, { hint });
    }
  },
};
