import type { Document, Finding } from '../../documents/finding.ts';
import { checkShape, partOf } from '../../documents/shape.ts';
import type { Registry } from '../../model/registry.ts';
import type { ToolsRegistry } from '../../model/types.generated.ts';

/** The tools of a tools_registry.json. They are absent when the list itself could not be read. */
export function readToolsRegistry(document: Document): { tools?: Registry['tools']; findings: Finding[] } {
  const { checked, findings } = checkShape<Partial<ToolsRegistry>>(document, 'tools-registry', {
    lenient: true,
    partialDepth: 2,
  });
  return { tools: checked?.value.tools?.map((_, index) => partOf(checked, 'tools', index)), findings };
}
