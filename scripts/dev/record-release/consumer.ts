import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { node, type Trial } from './checkout.ts';

const TSC_FLAGS = ['--strict', '--noEmit', '--module', 'nodenext', '--types', ''];

/**
 * Compiles consumer.ts against the checkout's package, runs it, and gives what it printed.
 * `types` holds lines of the form "<module> <type name>", and each has to be importable too.
 */
export async function runConsumer(trial: Trial, types: readonly string[]): Promise<unknown> {
  const { checkout, folder } = trial;
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(checkout, join(folder, 'node_modules/mcp-roster'), 'junction');
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');

  const imports = types.map((line, index) => {
    const [module, name] = line.split(' ');
    return `import type { ${name} as Type${index} } from '${module}';\n`;
  });
  writeFileSync(join(folder, 'type-names.ts'), imports.join(''));
  const tsc = join(checkout, 'node_modules/typescript/bin/tsc');
  await node(trial, [tsc, ...TSC_FLAGS, '../consumer.ts', '../type-names.ts']);

  const { code } = transformSync(readFileSync(join(folder, 'consumer.ts'), 'utf8'), { loader: 'ts' });
  writeFileSync(join(folder, 'consumer.js'), code);
  return JSON.parse(await node(trial, ['../consumer.js']));
}
