import { didYouMean } from '../core/suggest.ts';
import { serversById } from '../model/registry.ts';
import { isStartable, successorNote } from '../model/selection.ts';
import type { Rule } from './rule.ts';

export const badSuccessor: Rule = {
  id: 'bad-successor',
  severity: 'error',
  validateOnly: true,
  summary:
    '`replaced_by` names no other server, or is on a server that is not retired. A warning when the successor is retired too.',
  registry({ servers, unreadIds, hasUnreadIds, files }, report) {
    const replaced = servers.filter(({ value }) => value.replaced_by !== undefined);
    if (replaced.length === 0) return;
    const byId = serversById(servers);

    for (const server of replaced) {
      const { status, replaced_by: id = '' } = server.value;
      const place = server.at('replaced_by');
      const successor = byId.get(id);
      const next = successor?.value.status ?? null;
      if (status !== undefined && status !== 'deprecated' && status !== 'archived') {
        report(place, `${server.id} has a successor, but is ${status}`, { hint: 'make it deprecated or archived' });
      } else if (successor === server) {
        report(place, 'a server cannot be its own successor');
      } else if (!successor && files && !hasUnreadIds && !unreadIds.has(id)) {
        report(place, `there is no server "${id}"`, { hint: didYouMean(id, byId.keys()) });
      } else if (successor && (next === 'deprecated' || !isStartable({ status: next }))) {
        report(place, `its successor ${id} has the status ${next}${successorNote(successor.value)}`, {
          severity: 'warning',
        });
      }
    }
  },
};
