import { existsSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, relative, resolve } from 'node:path';
import { escape as escapeGlob, globSync } from 'glob';
import { thisMachine } from '../../clients/common.ts';
import { CLIENTS } from '../../clients/index.ts';
import { filesOfOtherClients } from '../../clients/others.ts';
import { compareText } from '../../core/json.ts';

/** The files of this user and this project from which any client that we know takes servers. */
export function findClientFiles(): string[] {
  const machine = thisMachine();
  const patterns = [
    ...CLIENTS.flatMap((client) => [
      ...(client.paths?.(machine) ?? [client.file]),
      ...(client.otherFiles?.(machine) ?? []),
    ]),
    ...filesOfOtherClients(machine),
  ];
  const found = new Map<string, string>();
  for (const pattern of patterns) {
    for (const path of filesMatching(pattern)) {
      const fromHere = relative('.', path);
      const shown = fromHere.startsWith('..') || isAbsolute(fromHere) ? resolve(path) : fromHere;
      if (!found.has(realpathSync(path))) found.set(realpathSync(path), shown);
    }
  }
  return [...found.values()];
}

function filesMatching(pattern: string): string[] {
  const paths = pattern.includes('*') ? expand(pattern) : [pattern];
  return paths.filter((path) => existsSync(path) && !statSync(path).isDirectory());
}

function expand(pattern: string): string[] {
  // Only * is ours: a home folder may have brackets in its name.
  const literal = pattern.replaceAll('\\', '/').replace(/[^*]+/g, (text) => escapeGlob(text, { magicalBraces: true }));
  return globSync(literal, { dot: true, ignore: '**/node_modules/**' }).sort(compareText);
}
