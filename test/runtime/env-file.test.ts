import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readEnvFile } from '../../scripts/runtime/env-file.ts';
import { scratch, writeTree } from '../support/registry.ts';

test('an env file is read as people write them', () => {
  const text = '\uFEFFA=1\r\n  \r\n  # B=no\r\n\texport C = "x y" # why\r\nD=\'C:\\new#1\'\r\nE="two\r\nlines"\r\nF=';
  const path = join(writeTree(scratch(), { '.env': text }), '.env');
  expect(readEnvFile(path)).toEqual({ A: '1', C: 'x y', D: 'C:\\new#1', E: 'two\nlines', F: '' });
});
