import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readJson, withTrial } from '../../scripts/dev/record-release/checkout.ts';
import { PROJECT, roster } from '../support/cli.ts';

const FOLDER = join(import.meta.dirname, 'releases');

/** Each recorded release. `read` gives one of its JSON files, and `open` sets the current build to work on a copy. */
export const RELEASES = readdirSync(FOLDER).map((name) => ({
  name,
  initialised: join(FOLDER, name, 'initialised'),
  read: (...path) => readJson(FOLDER, name, ...path),
  open: (work) => withTrial(PROJECT, join(FOLDER, name), (trial) => work({ ...trial, call: roster })),
}));
