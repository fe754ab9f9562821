import { expect, test } from 'vitest';
import { renderCatalogSchema } from '../../scripts/dev/catalog-schema.ts';
import { formatSchemas } from '../../scripts/model/format-schemas.ts';

test("a field that is added to the entry's schema makes the catalog's schema stale", () => {
  const schemas = formatSchemas();
  expect(JSON.parse(renderCatalogSchema(schemas))).toEqual(schemas.get('catalog'));

  const region = { description: 'Where it runs.', type: 'string' };
  schemas.get('server').properties.region = region;
  expect(JSON.parse(renderCatalogSchema(schemas)).definitions.catalogServer.properties.region).toEqual(region);
});
