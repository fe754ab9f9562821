import { valueAt } from '../core/json.ts';
import { didYouMean } from '../core/suggest.ts';
import { normalPath } from '../model/registry.ts';
import type { Rule } from './rule.ts';

export const toolNotLocked: Rule = {
  id: 'tool-not-locked',
  severity: 'error',
  summary: "A declared tool is not in its server's lock, so the live server did not list it. A `stub` passes.",
  tool({ server, locked, declared, listedName = '', idPlace }, report) {
    const tools = server?.lock?.value.tools;
    if (locked || !tools || server?.lock?.lost() || declared?.value.status === 'stub') return;
    const names = tools.map(({ name }) => name);
    // The first release joined no tool to a server by the folder of its entry.
    const isNewJoin = normalPath(String(valueAt(declared?.value, ['mcp_server_path']))) === server?.definedIn;
    report(idPlace, `${server?.id} did not list a tool "${listedName}"`, {
      hint:
        didYouMean(listedName, names) ?? `remove it, or refresh the lock with: mcp-roster probe ${server?.id} --write`,
      ...(isNewJoin && { validateOnly: true }),
    });
  },
};
