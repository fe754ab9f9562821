import { isObject, valueAt } from '../../core/json.ts';
import { parseDocument } from '../../documents/document.ts';
import { type StartConfig, toStartConfig } from './start-config.ts';

type Server = [name: string, config: StartConfig];

/** The servers with a command in a README's fenced `mcpServers` blocks, in order. */
export function serversInReadme(markdown: string): Server[] {
  return fencedBlocks(markdown.trimStart())
    .filter((block) => block.includes('"mcpServers"'))
    .flatMap(serversIn);
}

function fencedBlocks(markdown: string): string[] {
  const blocks: string[][] = [];
  let fence: string | undefined;
  for (const line of markdown.split(/\r?\n/)) {
    // A block may sit in a list or a quotation.
    const text = line.replace(/^[\s>]*/, '');
    if (fence === undefined) {
      const [opening = ''] = /^(`+|~+)/.exec(text) ?? [];
      if (opening.length < 3 || text.includes('`', opening.length)) continue;
      fence = opening;
      blocks.push([]);
    } else if (text.startsWith(fence)) fence = undefined;
    else blocks.at(-1)?.push(text);
  }
  return blocks.map((lines) => lines.join('\n'));
}

function serversIn(block: string): Server[] {
  // Authors often show only the part to paste into a larger file.
  const json = block.trimStart().startsWith('"') ? `{${block}\n}` : block;
  const { document } = parseDocument('README', json, { syntax: 'json', comments: true });
  const servers = valueAt(document.value, ['mcpServers']);
  return Object.entries(isObject(servers) ? servers : {}).flatMap(([name, value]): Server[] => {
    const config = toStartConfig(value);
    return 'problem' in config ? [] : [[name, config]];
  });
}
