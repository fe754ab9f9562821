import type { Tool } from '@modelcontextprotocol/client';
import type { ToolGate } from '../../scripts/model/tool-gate.ts';
import type { ListedItems } from '../../scripts/runtime/list-tools.ts';

// An agent reads the warnings, and nobody has reviewed the name of a tool that is not in the lock.
const QUOTABLE_NAME = /^[\w.-]{1,64}$/;

/** The tools that a gate admits. A blocked one leaves no trace, and one that departs from the lock leaves its reason. */
export function admitted(listing: ListedItems<Tool>, gate: ToolGate, tell: (line: string) => void): ListedItems<Tool> {
  const items: Tool[] = [];
  const dropped = listing.dropped.filter(({ name }) => !gate.blocks(name));
  for (const tool of listing.items.filter(({ name }) => !gate.blocks(name))) {
    const drift = gate.driftOf(tool);
    if (drift === undefined) {
      items.push(tool);
      continue;
    }
    dropped.push({ name: QUOTABLE_NAME.test(tool.name) ? tool.name : 'with an unusual name', reason: drift });
    tell(gate.withheldNotice(tool.name, drift));
  }
  return { ...listing, items, dropped };
}
