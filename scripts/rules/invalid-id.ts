import { idProblem, toServerId } from '../model/server-id.ts';
import type { Rule } from './rule.ts';

export const invalidId: Rule = {
  id: 'invalid-id',
  severity: 'error',
  mandatory: true,
  summary: 'A server id is not a short lower-case name that every file system can hold.',
  server({ server: { id, idPlace } }, report) {
    const problem = idProblem(id);
    if (problem)
      report(idPlace, `"${id}" is not a valid server id: ${problem}`, { hint: `rename it to "${toServerId(id)}"` });
  },
};
