// Writes the committed files that follow from other sources. With --check, fails on a stale one instead.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatJson } from '../core/json.ts';
import { packageRoot } from '../core/package.ts';
import { writeFile } from '../core/write.ts';
import { REGISTRY_FORMATS, renderFormatTypes } from '../generate/format-types.ts';
import { formatSchemas, withSharedDefinitions } from '../model/format-schemas.ts';
import { walkSchema } from '../model/json-schema/walk.ts';
import { renderGatewayTypes } from './gateway-types.ts';
import { renderRuleDocs } from './rule-docs.ts';

/** The published schema stands alone and allows fields from later releases, so it holds open copies of what it shares. */
function catalogSchema(): string {
  const schemas = formatSchemas();
  const catalog = schemas.get('catalog') as { definitions: Record<string, unknown> };
  const { catalogServer, catalogTool } = catalog.definitions;
  catalog.definitions = { catalogServer, catalogTool };
  const schema = withSharedDefinitions('catalog', schemas);
  walkSchema(schema, (part) => {
    if (part.additionalProperties === false) delete part.additionalProperties;
  });
  return formatJson(schema);
}

/** The schemas of each adapter, by its folder. */
const OUTSIDE_FORMATS = {
  manager: ['manager'],
  'mcp-servers': ['mcp-servers'],
  'server-json': ['server-json'],
  'remote-catalog': ['remote-catalog'],
  docker: ['docker', 'docker-tools'],
};

const derived: [path: string, render: () => string | Promise<string>][] = [
  ['schemas/format/catalog.schema.json', catalogSchema],
  ...Object.entries(OUTSIDE_FORMATS).map(([name, schemas]): [string, () => Promise<string>] => [
    `scripts/formats/${name}/types.generated.ts`,
    () => renderFormatTypes(schemas, 'npm run derive'),
  ]),
  ['scripts/model/types.generated.ts', () => renderFormatTypes(REGISTRY_FORMATS, 'npm run derive')],
  ['servers/catalog/types.generated.ts', renderGatewayTypes],
  ['docs/rules.md', renderRuleDocs],
];

for (const [path, render] of derived) {
  const text = await render();
  if (!process.argv.includes('--check')) {
    writeFile(join(packageRoot, path), text);
  } else if (readFileSync(join(packageRoot, path), 'utf8') !== text) {
    console.error(`${path} is stale: run npm run derive`);
    process.exitCode = 1;
  }
}
