import { oneLine } from '../../core/printable.ts';
import { hiddenInstructions } from '../../model/hidden-instructions.ts';
import type { ToolGate } from '../../model/tool-gate.ts';
import { descriptionFaults, inputSchemaFaults } from '../../model/tool-limits.ts';
import type { LockedTool } from '../../model/types.generated.ts';

/** Warnings about live tools that reach a model. `validate` cannot give those about text that a lock leaves out. */
export function definitionWarnings(tools: readonly LockedTool[], gate: ToolGate): string[] {
  return tools
    .filter(({ name }) => !gate.blocks(name))
    .flatMap((tool) => {
      const faults = [
        ...hiddenInstructions(tool),
        ...descriptionFaults(tool.description),
        ...inputSchemaFaults(tool.inputSchema),
      ];
      return faults.map(({ message }) => oneLine(`warning: ${tool.name}: ${message}`));
    });
}
