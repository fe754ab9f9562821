import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mapValues } from '../../scripts/core/json.ts';
import { renderToolTypes } from '../../scripts/generate/tool-types.ts';
import { dialectOf } from '../../scripts/model/json-schema/dialect.ts';
import { ENGINES } from '../../scripts/model/json-schema/engines.ts';
import { caseCount } from '../support/case-count.ts';
import { randomSchema, valueNear } from '../support/random-schemas.ts';
import { scratch, writeTree } from '../support/registry.ts';
import { typeErrors } from '../support/typescript.ts';

const [SEED, RUNS] = [Number(process.env.SEED ?? 20260131), caseCount(60, 600)];
const OPTIONS = { strict: false, ownProperties: true, validateSchema: false, code: { optimize: false } };
const validators = mapValues(ENGINES, (Engine) => new Engine(OPTIONS));

function picker() {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed: SEED, numRuns: 10_007 });
  let turn = 0;
  return (items) => items[numbers[turn++ % numbers.length] % items.length];
}

const hasKeys = (value) => JSON.stringify(value).includes('":');

test('tsc accepts every value that Ajv does, and refuses most that it does not', () => {
  const pick = picker();
  const schemas = fc.sample(randomSchema, { seed: SEED, numRuns: RUNS });
  const cases = schemas.flatMap((schema, index) => {
    const accepts = validators[dialectOf(schema)].compile(schema);
    const texts = new Set(Array.from({ length: 30 }, () => JSON.stringify(valueNear(schema, pick))));
    return [...texts].map((text) => ({
      type: `ToolInput<'t${index}'>`,
      schema,
      text,
      isValid: accepts(JSON.parse(text)),
    }));
  });
  const tools = schemas.map((schema, index) => ({ id: `t${index}`, input_schema: schema, output_schema: null }));
  const program = (line) => `${cases.map(line).join('\n')}\nimport type { ToolInput } from './tools.ts';`;
  const folder = writeTree(scratch(), {
    'tools.ts': renderToolTypes({ domains: [], servers: [], tools }),
    // JSON is also a type: that of a variable which holds just this value.
    'variables.ts': program(({ type, text }) => `(value: ${text}): ${type} => value;`),
    'literals.ts': program(({ type, text }) => `(): ${type} => (${text});`),
  });
  const errors = typeErrors(folder, 'variables.ts', 'literals.ts').split(/^(?=\S)/m);
  expect(errors.filter((error) => !/^(variables|literals)\.ts/.test(error))).toEqual([]);
  const refusedIn = (file) =>
    errors.filter((error) => error.startsWith(file)).map((error) => ({ ...cases[/\d+/.exec(error)[0] - 1], error }));
  const report = ({ schema, text, error }) => `${JSON.stringify(schema)}\n${text}\n${error}`;

  const wronglyRefused = (file) => refusedIn(file).filter(({ isValid }) => isValid);
  expect(cases.filter(({ isValid }) => isValid).length).toBeGreaterThan(RUNS * 4);
  expect(wronglyRefused('variables').slice(0, 3).map(report)).toEqual([]);
  // In a literal, a property that the schema allows but does not name is taken for a misspelling.
  expect(
    wronglyRefused('literals')
      .filter(({ text }) => !hasKeys(text))
      .slice(0, 3)
      .map(report),
  ).toEqual([]);

  const invalid = cases.filter(({ isValid }) => !isValid).length;
  const shareCaught = (file) =>
    new Set(refusedIn(file).flatMap(({ isValid, type, text }) => (isValid ? [] : type + text))).size / invalid;
  expect(shareCaught('variables')).toBeGreaterThan(0.7);
  expect(shareCaught('literals')).toBeGreaterThan(0.8);
});
