import { UsageError } from '../../core/errors.ts';
import { printable } from '../../core/printable.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import type { CatalogOptions } from '../../workspace/catalog-source.ts';
import { generateForConsumer } from './for-consumer.ts';
import { generate } from './generate.ts';

export interface GenerateOptions extends CatalogOptions {
  out?: string;
  check?: boolean;
}

export async function generateCommand(options: GenerateOptions, terminal: Terminal): Promise<void> {
  const { out, check } = options;
  if (out === '' || (out === undefined && options.catalog !== undefined))
    throw new UsageError('say which folder to write to', 'add --out DIR');
  const outdated = await (out === undefined ? generate(options) : generateForConsumer(out, options));
  const remedy = out === undefined ? 'run npm run generate' : 'run this without --check';
  for (const { file, state } of outdated) {
    const stray = `${printable(file)} is a stray file: move or delete it`;
    if (check) terminal.print(`${state === 'stray' ? stray : `${file} is ${state}: ${remedy}`}\n`);
    else if (state === 'stray') terminal.warn(stray);
    else terminal.print(`Wrote ${file}\n`);
  }
  if (check && outdated.length > 0) terminal.exitCode = 1;
  else if (outdated.every(({ state }) => state === 'stray')) terminal.print(`${out ?? 'generated/'} is up to date.\n`);
}
