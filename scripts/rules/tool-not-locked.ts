import { didYouMean } from '../core/suggest.ts';
import type { Rule } from './rule.ts';

export const toolNotLocked: Rule = {
  id: 'tool-not-locked',
  severity: 'error',
  summary: "A declared tool is not in its server's lock, so the live server did not list it.",
  tool({ server, locked, listedName = '', idPlace }, report) {
    const tools = server?.lock?.value.tools;
    if (locked || !tools || server?.lock?.lost()) return;
    const names = tools.map(({ name }) => name);
    report(idPlace, `${server?.id} did not list a tool "${listedName}"`, {
      hint:
        didYouMean(listedName, names) ?? `remove it, or refresh the lock with: mcp-roster probe ${server?.id} --write`,
    });
  },
};
