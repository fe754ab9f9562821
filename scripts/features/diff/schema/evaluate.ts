import { createContext, Script } from 'node:vm';
import type { Ajv, Options } from 'ajv';
import formats from 'ajv-formats';
import { type JsonObject, type Path, toPointer } from '../../../core/json.ts';
import type { Dialect } from '../../../model/json-schema/dialect.ts';
import { ENGINES } from '../../../model/json-schema/engines.ts';
import { unicodePattern } from '../../../model/json-schema/pattern.ts';

/** The comparison cannot go on, so the change is left to a reviewer. */
export class Undecided extends Error {}

const PATTERN_TIMEOUT_MS = 1000;
const sandbox = createContext({});
const match = new Script('new RegExp(pattern, "u").test(text)');

/** Tests a stranger's pattern, which may be written to run for ever. */
export function matches(written: string, text: string): boolean {
  const pattern = unicodePattern(written);
  if (pattern === undefined) throw new Undecided();
  try {
    return match.runInContext(Object.assign(sandbox, { pattern, text }), { timeout: PATTERN_TIMEOUT_MS });
  } catch {
    throw new Undecided();
  }
}

const OPTIONS: Options = {
  strict: false,
  meta: false,
  validateSchema: false,
  ownProperties: true,
  logger: false,
  code: {
    optimize: false,
    regExp: Object.assign(
      // Ajv tells patterns apart by their text.
      (pattern: string) => ({ test: (text: string) => matches(pattern, text), toString: () => pattern }),
      { code: '' },
    ),
  },
};

/** Says whether the part of a schema at a path accepts a value. Nothing is compiled until it is asked. */
export function evaluator(root: JsonObject, dialect: Dialect): (path: Path, value: unknown) => boolean {
  let ajv: Ajv | undefined;
  const { $async: _async, ...schema } = root;
  return (path, value) => {
    try {
      ajv ??= formats
        .default(new ENGINES[dialect](OPTIONS), { keywords: false })
        // zod writes a schema's name as `id`, which Ajv would refuse as a leftover of draft-04.
        .removeKeyword('id')
        .addSchema(schema, 'root');
      const pointer = toPointer(path).split('/').map(encodeURIComponent).join('/');
      const validate = ajv.getSchema(`root#${pointer}`);
      if (validate && !('$async' in validate)) return validate(value) === true;
    } catch {
      // A validator cannot use this schema either.
    }
    throw new Undecided();
  };
}
