// Writes the committed files that follow from other sources. With --check, fails on a stale one instead.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../core/package.ts';
import { writeFile } from '../core/write.ts';
import { DIGESTS_FILE } from '../features/init/templates.ts';
import type { Format } from '../formats/format.ts';
import { FORMATS } from '../formats/index.ts';
import { formatSchemas } from '../model/format-schemas.ts';
import { renderCatalogSchema } from './catalog-schema.ts';
import { renderClientDocs } from './client-docs.ts';
import { REGISTRY_FORMATS, renderFormatTypes } from './format-types.ts';
import { renderGatewayTypes } from './gateway-types.ts';
import { renderRuleDocs } from './rule-docs.ts';
import { renderTemplateDigests } from './template-digests.ts';

type DerivedFile = [path: string, render: () => string | Promise<string>];

function typesOf(schemas: readonly string[]): Promise<string> {
  return renderFormatTypes(schemas, 'npm run derive');
}

function typesFile({ name, schemas }: Format): DerivedFile[] {
  if (!schemas) return [];
  return [[`scripts/formats/${name}/types.generated.ts`, () => typesOf(schemas)]];
}

const derived: DerivedFile[] = [
  ['schemas/format/catalog.schema.json', () => renderCatalogSchema(formatSchemas())],
  ...FORMATS.flatMap(typesFile),
  ['scripts/model/types.generated.ts', () => typesOf(REGISTRY_FORMATS)],
  ['servers/catalog/types.generated.ts', renderGatewayTypes],
  [DIGESTS_FILE, renderTemplateDigests],
  ['docs/rules.md', renderRuleDocs],
  ['docs/clients.md', renderClientDocs],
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
