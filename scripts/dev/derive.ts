// Writes the committed files that follow from other sources. With --check, fails on a stale one instead.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../core/package.ts';
import { writeFile } from '../core/write.ts';
import { REGISTRY_FORMATS, renderFormatTypes } from '../generate/format-types.ts';
import { formatSchemas } from '../model/format-schemas.ts';
import { renderCatalogSchema } from './catalog-schema.ts';
import { renderGatewayTypes } from './gateway-types.ts';
import { renderRuleDocs } from './rule-docs.ts';

/** The schemas of each adapter, by its folder. */
const OUTSIDE_FORMATS = {
  manager: ['manager'],
  'mcp-servers': ['mcp-servers'],
  'server-json': ['server-json'],
  'remote-catalog': ['remote-catalog'],
  docker: ['docker', 'docker-tools'],
};

const derived: [path: string, render: () => string | Promise<string>][] = [
  ['schemas/format/catalog.schema.json', () => renderCatalogSchema(formatSchemas())],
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
