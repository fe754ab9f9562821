import { hiddenInstructions } from '../model/hidden-instructions.ts';
import { isBlocked } from '../model/tool-access.ts';
import type { Rule } from './rule.ts';

const hint = 'read the whole text; to keep the tool from models, put it under "tool_access.deny"';

export const hiddenInstruction: Rule = {
  id: 'hidden-instruction',
  severity: 'warning',
  validateOnly: true,
  summary:
    "A tool's text tells the model to set its instructions aside, to keep something from the user, or to fetch a key file.",
  tool(tool, report) {
    if (isBlocked(tool)) return;
    const { locked, declared } = tool;
    for (const { path, message } of hiddenInstructions(locked?.value))
      report(locked?.at(...path) ?? tool.idPlace, message, { hint });
    for (const { message } of hiddenInstructions(declared?.value.description)) {
      report(declared?.at('description') ?? tool.idPlace, message, { hint });
    }
  },
  schema({ graph, upstream, tool }, report) {
    if (upstream || isBlocked(tool)) return;
    for (const unit of graph.units) {
      for (const { path, message } of hiddenInstructions(unit.value)) report(unit.at(...path), message, { hint });
    }
  },
};
