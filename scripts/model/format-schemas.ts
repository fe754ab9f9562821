import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { JsonObject } from '../core/json.ts';
import { packageRoot } from '../core/package.ts';

const SUFFIX = '.schema.json';
const FOLDER = join(packageRoot, 'schemas/format');

/** The schemas that ship with this tool, by name. */
export function formatSchemas(): Map<string, JsonObject> {
  const files = readdirSync(FOLDER).filter((file) => file.endsWith(SUFFIX));
  return new Map(
    files.sort().map((file) => [file.slice(0, -SUFFIX.length), JSON.parse(readFileSync(join(FOLDER, file), 'utf8'))]),
  );
}
