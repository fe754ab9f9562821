import { define } from '../commands/validate.ts';
import { runProgram } from '../program.ts';

await runProgram(async () => ({ define }));
