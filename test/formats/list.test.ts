import { globSync } from 'glob';
import { expect, test } from 'vitest';
import { FORMATS, namesOf } from '../../scripts/formats/index.ts';
import { PROJECT, roster } from '../support/cli.ts';
import { diagnosticsOf, record } from './support.ts';

test('every folder of formats/ is in the list', () => {
  const modules = import.meta.glob('../../scripts/formats/*/format.ts', { eager: true });
  expect(Object.keys(modules)).toHaveLength(globSync('*/', { cwd: `${PROJECT}/scripts/formats` }).length);
  const exported = Object.values(modules).flatMap(Object.values).flat();
  expect(namesOf(FORMATS).sort()).toEqual(namesOf(exported).sort());
});

const READABLE = FORMATS.filter(({ reader, readTools }) => reader ?? readTools);

test.each([
  ['validate', ['--from', 'nothing'], READABLE],
  ['import', ['a.json', '--from', 'nothing'], READABLE],
  ['export', ['--to', 'nothing'], FORMATS.filter(({ writer }) => writer)],
])('%s offers the formats of the list', async (command, flags, formats) => {
  const { stderr } = await roster([command, ...flags]);
  expect(stderr).toContain(namesOf(formats).join(', '));
});

test("advice to set an entry's version is reworded for a client's file, and other advice is not", () => {
  const mcpServers = {
    wiki: { command: 'npx', args: ['wiki'] },
    feed: { command: 'docker', args: ['run', 'example/feed'] },
  };
  const hints = diagnosticsOf('mcp.json', { mcpServers }).map(({ hint }) => hint);
  expect(hints).toEqual(['name an exact version, as in package@1.2.3', expect.stringContaining('tag')]);
});

test('a record in a list is called an item, not the file', () => {
  const messages = diagnosticsOf('servers.json', [record(), 7]).map(({ message }) => message);
  expect(messages).toEqual([expect.stringMatching(/^this item must be/)]);
});
