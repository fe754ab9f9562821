import { printable } from '../../core/printable.ts';
import { generate } from '../../features/generate/generate.ts';
import { print, warn } from '../../terminal/terminal.ts';
import { type Define, examples, rootOption } from '../command.ts';

export const define: Define = (command) => {
  command
    .addOption(rootOption())
    .option('--check', 'write nothing, and fail on a stale, missing or stray file')
    .addHelpText('after', examples('generate', 'generate --check'))
    .action(async (options: { root?: string; check?: boolean }) => {
      const outdated = await generate(options);
      for (const { file, state } of outdated) {
        const stray = `${printable(file)} is a stray file: move or delete it`;
        if (options.check) print(`${state === 'stray' ? stray : `${file} is ${state}: run npm run generate`}\n`);
        else if (state === 'stray') warn(stray);
        else print(`Wrote ${file}\n`);
      }
      if (options.check && outdated.length > 0) process.exitCode = 1;
      else if (outdated.every(({ state }) => state === 'stray')) print('generated/ is up to date.\n');
    });
};
