#!/usr/bin/env node
import { codeOf } from '../core/errors.ts';
import { main } from './main.ts';

for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    // A reader such as `head` has seen enough. The command still ends by itself, with its own exit code.
    if (codeOf(error) === 'EPIPE') return;
    process.exitCode = 1;
    if (stream === process.stdout) process.stderr.write(`error: cannot write the output: ${error.message}\n`);
  });
}

const exitCode = await main(process.argv.slice(2), process);
if (exitCode !== 0) process.exitCode = exitCode;
