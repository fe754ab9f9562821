import { setFlagsFromString } from 'node:v8';
import { runProgram } from '../main.ts';

// These hold a whole registry. With memory to spare, V8 lets garbage grow to three times that before it collects.
const BULK_COMMANDS = ['generate', 'diff', 'import', 'site'];

await runProgram((name) => {
  if (BULK_COMMANDS.includes(name)) setFlagsFromString('--heap-growing-percent=100');
  return import(`../commands/${name}.ts`);
});
