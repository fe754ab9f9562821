import { compact, type JsonObject } from '../../core/json.ts';
import type { Document } from '../../documents/finding.ts';
import { checkShape } from '../../documents/shape.ts';
import { toServerId } from '../../model/server-id.ts';
import type { DeclaredTool } from '../../model/types.generated.ts';
import type { Draft } from '../draft.ts';
import type { DockerTool, DockerTools } from './types.generated.ts';

/** Gives a draft the tools of a tools.json, and returns their schemas by path. A mistake there costs only its tool. */
export function readTools(document: Document, draft: Draft): Map<string, JsonObject> {
  const { checked, findings } = checkShape<DockerTools>(document, 'docker-tools', { lenient: true });
  for (const found of findings) draft.reportRecoverable(found);
  const schemas = new Map<string, JsonObject>();
  if (!checked) return schemas;

  const tools = new Map<string, DeclaredTool>();
  for (const [index, tool] of checked.value.entries()) {
    const { name, title = tool.annotations?.title, description } = tool;
    if (tools.has(name)) {
      draft.drop(checked.at(index));
      continue;
    }
    const file = (schema: JsonObject | undefined, suffix: string): string | undefined => {
      if (!schema) return undefined;
      let path = `schemas/tools/${draft.id}/${toServerId(name)}${suffix}.json`;
      // Names that differ only in case or punctuation would share a file.
      if (schemas.has(path)) path = path.replace(/\.json$/, `.${index + 1}.json`);
      schemas.set(path, schema);
      return path;
    };
    if (!description?.trim())
      draft.infer(checked.at(index), 'a tool has no description, so its name stands in for one');
    for (const key of Object.keys(tool.annotations ?? {}))
      if (key !== 'title') draft.drop(checked.at(index, 'annotations', key));
    const declared = compact({
      name: typeof title === 'string' && title.trim() ? title : undefined,
      description: description?.trim() || name,
      input_schema: file(tool.inputSchema ?? schemaOf(tool.arguments), ''),
      output_schema: file(tool.outputSchema, '.output'),
    });
    tools.set(name, declared);
    draft.cite(['tools', name], checked.at(index));
  }
  draft.set('tools', Object.fromEntries(tools), checked.at());
  return schemas;
}

function schemaOf(list: DockerTool['arguments']): JsonObject | undefined {
  if (!list?.length) return undefined;
  const properties = list.map(({ name, type, desc, items }) => [
    name,
    compact({ type: type || undefined, description: desc || undefined, items }),
  ]);
  const required = list.filter(({ optional, required = !optional }) => required).map(({ name }) => name);
  return compact({ type: 'object', properties: Object.fromEntries(properties), required: [...new Set(required)] });
}
