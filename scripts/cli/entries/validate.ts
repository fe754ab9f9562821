import { define } from '../commands/validate.ts';
import { runProgram } from '../main.ts';

await runProgram(async () => ({ define }));
