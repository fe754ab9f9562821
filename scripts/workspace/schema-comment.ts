import { existsSync } from 'node:fs';
import { join } from 'node:path';

const SCHEMA_FILES = ['schemas/format/server.schema.json', 'node_modules/mcp-roster/schemas/format/server.schema.json'];

/** The first line of a new entry, which gives editors completion. Empty when the schema is not at hand. */
export function schemaComment(root: string): string {
  const schema = SCHEMA_FILES.find((path) => existsSync(join(root, path)));
  return schema ? `# yaml-language-server: $schema=../../../${schema}\n` : '';
}
