import { Ajv, type Options } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import type { Dialect } from './dialect.ts';

/** The Ajv class for each dialect. It has a file of its own because `validate` starts without Ajv. */
export const ENGINES: Record<Dialect, new (options: Options) => Ajv> = {
  'draft-07': Ajv,
  '2019-09': Ajv2019,
  '2020-12': Ajv2020,
};
