import { type JsonObject, toPointer } from '../../core/json.ts';
import { namer, pascalCase } from '../names.ts';
import { TypeBuilder } from './builder.ts';
import { printTypes } from './print.ts';
import { readSchema } from './read.ts';
import { Solver } from './solver.ts';

// Work and output stay within a multiple of the schema's size.
const BASE_BUDGET = 200_000;
const BUDGET_PER_CHARACTER = 10;
const LONGEST_HINT = 40;

/** The type of a schema, and one for each part of it that a `$ref` leads to or that would be repeated. */
export function declareSchema(name: string, schema: JsonObject): string[] {
  const { root, definitions } = readSchema(schema);
  const builder = new TypeBuilder(new Solver(BASE_BUDGET + BUDGET_PER_CHARACTER * JSON.stringify(schema).length));
  const unique = namer();
  const nameFor = (hint: string, key: string): string => unique(`${name}_${pascalCase(hint)}`, key);

  const declarations = [{ name, type: builder.typeOf([root], ''), description: root.description }];
  for (const [part, path] of definitions) {
    const hint = String(path.at(-1));
    const type = builder.typeOf([part], hint);
    declarations.push({ name: nameFor(hint, toPointer(path)), type, description: part.description });
  }
  builder.finish();
  let count = 0;
  return printTypes(declarations, (hint) => nameFor(hint.slice(0, LONGEST_HINT) || 'part', String(count++)));
}
