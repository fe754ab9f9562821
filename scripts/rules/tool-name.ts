import type { Rule } from './rule.ts';

export const MODEL_LIMIT = 64;

export const toolName: Rule = {
  id: 'tool-name',
  severity: 'warning',
  summary: `A tool name has characters that clients refuse, or is longer than ${MODEL_LIMIT} once its server's id is put before it.`,
  tool({ id, server, listedName, idPlace }, report) {
    const name = listedName ?? id;
    const prefixed = server ? `${server.id}_${name}` : id;
    if (/[^\w.-]/.test(name)) {
      report(idPlace, `clients may refuse the tool name "${name}"`, {
        hint: 'names should keep to letters, digits, "_", "-" and "."',
      });
    } else if (prefixed.length > MODEL_LIMIT) {
      report(idPlace, `"${prefixed}" has ${prefixed.length} characters, and model APIs commonly allow ${MODEL_LIMIT}`, {
        hint: 'a shorter server id or tool name avoids it',
      });
    }
  },
};
