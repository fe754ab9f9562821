import { printable } from '../../core/printable.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { generate } from './generate.ts';

export interface GenerateOptions {
  root?: string;
  check?: boolean;
}

export async function generateCommand(options: GenerateOptions, terminal: Terminal): Promise<void> {
  const outdated = await generate(options);
  for (const { file, state } of outdated) {
    const stray = `${printable(file)} is a stray file: move or delete it`;
    if (options.check) terminal.print(`${state === 'stray' ? stray : `${file} is ${state}: run npm run generate`}\n`);
    else if (state === 'stray') terminal.warn(stray);
    else terminal.print(`Wrote ${file}\n`);
  }
  if (options.check && outdated.length > 0) terminal.exitCode = 1;
  else if (outdated.every(({ state }) => state === 'stray')) terminal.print('generated/ is up to date.\n');
}
