import { groupBy } from '../../core/groups.ts';
import { countOf, listOf } from '../../core/words.ts';
import type { Change } from './change.ts';

const FEWEST_FOLDED = 4;
const MOST_TOOLS_NAMED = 100;

/** One line of a report. */
export interface Row {
  subject: string;
  text: string;
  /** How many changes it stands for. */
  count: number;
}

/** The lines for changes of one class. Tools that changed in the same way share one, so that any other stands out. */
export function rowsOf(changes: readonly Change[]): Row[] {
  const groups = groupBy(changes, (change) => (change.tool === undefined ? change : (change.edit ?? change.message)));
  const groupOf = new Map([...groups.values()].flatMap((group) => group.map((change) => [change, group] as const)));
  return changes.flatMap((change) => {
    const group = groupOf.get(change) ?? [];
    if (group.length >= FEWEST_FOLDED) return change === group[0] ? [foldedRow(change, group)] : [];
    return [{ subject: change.tool ?? change.server ?? 'registry', text: change.message, count: 1 }];
  });
}

function foldedRow({ server, message, edit }: Change, group: readonly Change[]): Row {
  const ofOneServer = server !== undefined && group.every((change) => change.server === server);
  const names = group.map(({ tool = '' }) =>
    ofOneServer && tool.startsWith(`${server}.`) ? tool.slice(server.length + 1) : tool,
  );
  const unnamed = names.length - MOST_TOOLS_NAMED;
  const rest = unnamed > 0 ? [`${unnamed} more, which --format json lists`] : [];
  const what = group.every((change) => change.message === message) ? message : edit;
  return {
    subject: `${countOf(group.length, 'tool')}${ofOneServer ? ` of ${server}` : ''}`,
    text: `${what} (${listOf([...names.slice(0, MOST_TOOLS_NAMED), ...rest])})`,
    count: group.length,
  };
}
