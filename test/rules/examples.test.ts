import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { importFiles } from '../../scripts/features/import/import.ts';
import { allRules } from '../../scripts/rules/all.ts';
import { validate } from '../../scripts/workspace/validate.ts';
import { DECISIONS, diagnosticsOf, saved } from '../formats/support.ts';
import { entryText, LEDGER } from '../support/marked.ts';
import { makeRegistry, readFile } from '../support/registry.ts';

const EXAMPLES = parse(readFile(join(import.meta.dirname, 'examples.yaml')));
afterEach(() => vi.unstubAllEnvs());

async function rulesBrokenBy(example, side) {
  const { file = LEDGER, beside, command, encoding, isAlone, [side]: content } = example;
  vi.stubEnv('GITHUB_TOKEN', 'set');
  if (command === 'validate') return diagnosticsOf(file, content);
  if (command === 'import') {
    const options = { root: makeRegistry({}, beside), ...DECISIONS, update: true };
    return (await importFiles([saved(file, content)], options)).diagnostics;
  }
  const text = file === LEDGER && typeof content === 'string' ? entryText(content) : content;
  const files = typeof text === 'string' ? { [file]: Buffer.from(text, side === 'wrong' ? encoding : 'utf8') } : text;
  return validate({ root: makeRegistry({}, { [LEDGER]: isAlone ? null : entryText(), ...beside, ...files }) })
    .diagnostics;
}

test('the examples are those of the rules, in their order', () => {
  expect(Object.keys(EXAMPLES)).toEqual(allRules.map(({ id }) => id));
});

test.each(Object.entries(EXAMPLES))(
  '%s reports its wrong example, and nothing reports the right one',
  async (id, example) => {
    expect((await rulesBrokenBy(example, 'wrong')).map(({ rule }) => rule)).toContain(id);
    expect((await rulesBrokenBy(example, 'right')).map(({ rule, message }) => `${rule}: ${message}`)).toEqual([]);
  },
);
