// The `allowedMcpServers` of Claude Code and Copilot. It never lists a name, since that would admit any command.
import type { ConfiguredServer } from '../../clients/configure.ts';
import { listOf } from '../../core/words.ts';
import type { Loss } from '../adapter.ts';
import type { Admitted } from './admitted.ts';

type Item = { serverCommand: string[] } | { serverUrl: string };

export const VARIABLES_ARE_FREE = 'The client does not compare variables or headers, so a user can change those.';

export function matchList({ servers, losses }: Admitted): { items: Item[]; losses: Loss[] } {
  const items = new Map<string, Item>();
  const open: Loss[] = [];
  for (const server of [...servers.values()].flat()) {
    const item = itemOf(server);
    const text = JSON.stringify(item);
    items.set(text, item);
    // Literal text of this form never gets here: it makes `config` write a launcher.
    const names = new Set(text.match(/(?<=\$\{)\w+/g));
    if (names.size > 0) open.push({ id: server.id, message: `the user chooses the value of ${listOf(names)}` });
  }
  return { items: [...items.values()], losses: [...losses, ...open] };
}

function itemOf({ entry }: ConfiguredServer): Item {
  const { url, command, args } = entry as { url?: string; command: string; args: string[] };
  if (url === undefined) return { serverCommand: [command, ...args] };
  // An address with no path would admit every path.
  return { serverUrl: url.replace(/^([^/]+\/\/[^/?#]+)(?=$|[?#])/, '$1/') };
}
