// Wrong results of a release that were corrected on purpose, by release and part of its surface.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readFile } from '../support/registry.ts';

/** `prepare` takes the cause out of the trial's copy, so that the rest is still checked. `gone` matches what is no more. */
export const CORRECTIONS = {
  c9eef83: {
    // VS Code made a broken command of a `bin`, a switch or an optional argument, so the API no longer offers them.
    routes: {
      prepare({ root }) {
        const entry = join(root, 'registry/servers/ledger/server.yaml');
        writeFileSync(entry, readFile(entry).replace('bin: ledger', 'runtime_args: [[--loglevel, error]]'));
      },
      gone: /\.packageArguments\[\]\.(format|isRequired|name|valueHint|variables\.PAGE_SIZE)\b/,
    },
  },
};
