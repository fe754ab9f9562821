import { isObject } from '../core/json.ts';
import { keyOf } from '../documents/finding.ts';
import { isBlocked } from '../model/tool-access.ts';
import { descriptionFaults, inputSchemaFaults } from '../model/tool-limits.ts';
import type { Rule } from './rule.ts';
import { MODEL_LIMIT } from './tool-name.ts';

const GEMINI_NAME_LENGTH = 63;

export const toolLimit: Rule = {
  id: 'tool-limit',
  severity: 'warning',
  validateOnly: true,
  summary: "A provider refuses a tool's definition, or a client drops or cuts it. See [the limits](tool-limits.md).",
  tool(tool, report) {
    if (isBlocked(tool)) return;
    const { server, listedName, idPlace } = tool;
    const listed = tool.locked ?? tool.declared;
    for (const { message } of descriptionFaults(listed?.value.description)) {
      report(listed?.at('description') ?? idPlace, message);
    }
    const prefixed = `${server?.id}_${listedName}`;
    const { length } = `mcp_${prefixed}`;
    // A longer one is tool-name's finding.
    if (server && length > GEMINI_NAME_LENGTH && prefixed.length <= MODEL_LIMIT) {
      report(
        idPlace,
        `"mcp_${prefixed}" has ${length} characters, and Gemini CLI cuts a name at ${GEMINI_NAME_LENGTH}`,
      );
    }
  },
  schema(
    {
      graph: {
        units: [root],
      },
      role,
      tool,
    },
    report,
  ) {
    if (role !== 'input' || !root || !isObject(root.value) || isBlocked(tool)) return;
    for (const { path, isKey, message } of inputSchemaFaults(root.value)) {
      report(isKey ? keyOf(root.at(...path)) : root.at(...path), message);
    }
  },
};
