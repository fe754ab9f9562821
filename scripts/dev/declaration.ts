import { compile } from 'json-schema-to-typescript';
import type { JsonObject } from '../core/json.ts';

const PLACEHOLDER = 'Root';

/** One exported type for a schema that has no `$ref` and no titles. The name is used exactly as given. */
export async function declareType(name: string, schema: JsonObject): Promise<string> {
  const code = await compile(schema, PLACEHOLDER, {
    bannerComment: '',
    additionalProperties: false,
    format: false,
    // Left on, these would read any file or URL that a schema names.
    $refOptions: { resolve: { external: false, file: false, http: false } },
  });
  return indent(code.replace(new RegExp(`^export (interface|type) ${PLACEHOLDER}\\b`, 'm'), `export $1 ${name}`));
}

/** Indents the generator's flat output, which spares loading a formatter. */
function indent(code: string): string {
  let depth = 0;
  const lines = code.split('\n').map((raw) => {
    const line = raw.trim();
    if (line === '') return '';
    if (/^(\*|\/\*)/.test(line)) return `${'  '.repeat(depth)}${line.startsWith('*') ? ' ' : ''}${line}\n`;
    if (line.startsWith('}')) depth = Math.max(depth - 1, 0);
    const indented = `${'  '.repeat(depth)}${line}\n`;
    if (line.endsWith('{')) depth++;
    return indented;
  });
  return lines.join('');
}
