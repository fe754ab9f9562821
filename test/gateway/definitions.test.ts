import { expect, test } from 'vitest';
import { OWN_TOOLS } from '../../servers/catalog/definitions.ts';
import { PROJECT } from '../support/cli.ts';
import { readFile } from '../support/registry.ts';

const readJson = (path) => JSON.parse(readFile(PROJECT, path));

test("this project's registry describes the gateway's tools as the gateway does", () => {
  const listed = readJson('registry/tools_registry.json')
    .tools.filter(({ id }) => id.startsWith('catalog.'))
    .map((tool) => ({
      name: tool.id.slice('catalog.'.length),
      title: tool.name,
      description: tool.description,
      inputSchema: readJson(tool.input_schema),
      outputSchema: readJson(tool.output_schema),
    }));
  expect(listed).toHaveLength(5);
  expect(listed).toEqual(OWN_TOOLS.map(({ annotations, ...definition }) => definition));
});
