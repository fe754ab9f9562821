import { own } from '../core/json.ts';
import type { Rule } from './rule.ts';

const ON_COMMAND_LINE = new Set<unknown>(['args', 'runtime_args', 'volumes', 'docker']);

export const secretInArguments: Rule = {
  id: 'secret-in-arguments',
  severity: 'warning',
  summary: "A secret is passed on the command line, where the machine's other users can see it.",
  source({ values, server, at }, report) {
    for (const { path, inputs } of values) {
      if (inputs.length === 0 || !ON_COMMAND_LINE.has(path[0]) || path.at(-1) === 'when') continue;
      for (const name of inputs.filter((input) => own(server.value.inputs, input)?.secret)) {
        report(at(...path), `the secret ${name} would show in the process list`, {
          hint: 'pass it in "env" if the server allows',
        });
      }
    }
  },
};
