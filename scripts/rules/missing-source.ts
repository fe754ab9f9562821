import type { Rule } from './rule.ts';

const MAY_HAVE_NONE = [undefined, 'stub', 'in_development', 'archived'];

export const missingSource: Rule = {
  id: 'missing-source',
  severity: 'error',
  summary: 'A server has no source, and is not `stub`, `in_development` or `archived`.',
  server({ server, sources }, report) {
    const { status } = server.value;
    if (sources.length > 0 || MAY_HAVE_NONE.includes(status) || server.lost('sources')) return;
    report(server.at('status'), `a server that is ${status} needs at least one source`, {
      hint: 'add "sources", or set the status to stub',
    });
  },
};
