import { existsSync, realpathSync } from 'node:fs';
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
    // Only * is ours: a home folder may have brackets in its name.
    const literal = pattern
      .replaceAll('\\', '/')
      .replace(/[^*]+/g, (text) => escapeGlob(text, { magicalBraces: true }));
    for (const path of globSync(literal, { nodir: true, dot: true, ignore: '**/node_modules/**' }).sort(compareText)) {
      const fromHere = relative('.', path);
      const shown = fromHere.startsWith('..') || isAbsolute(fromHere) ? resolve(path) : fromHere;
      if (existsSync(path) && !found.has(realpathSync(path))) found.set(realpathSync(path), shown);
    }
  }
  return [...found.values()];
}
