import { expect } from 'vitest';
import { ValidationError } from '../../scripts/documents/validation-error.ts';
import { inspectValidRegistry, loadValidRegistry, validate } from '../../scripts/workspace/validate.ts';
import { makeRegistry } from './registry.ts';

export const LEDGER = 'registry/servers/ledger/server.yaml';

const FIELDS = {
  name: 'Ledger',
  description: 'Reads the ledger.',
  domain: 'finance',
  status: 'stub',
  safety_level: 'low',
};

/** An entry's YAML: these lines, and whichever required fields they leave out. */
export function entryText(lines = '') {
  const missing = Object.entries(FIELDS).filter(([key]) => !new RegExp(`^»?${key}:`, 'm').test(lines));
  return `${missing.map(([key, value]) => `${key}: ${value}\n`).join('')}${lines}\n`;
}

/** A registry from files in which » marks where findings are expected, and those places in report order. */
function markedRegistry(files) {
  const places = [];
  const unmarked = Object.entries(files)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([file, content]) => {
      if (typeof content !== 'string') return [file, content];
      for (const [row, line] of content.split('\n').entries()) {
        const pieces = line.split('»');
        for (let count = 1; count < pieces.length; count++)
          places.push(`${file}:${row + 1}:${pieces.slice(0, count).join('').length + 1}`);
      }
      return [file, content.replaceAll('»', '')];
    });
  return { root: makeRegistry({}, Object.fromEntries(unmarked)), places };
}

/**
 * Asserts the whole list of findings. Each expectation is "severity rule: part of the message or hint", and goes with
 * the next » in the files, unless it ends in " @ path" for a finding about a whole file.
 */
export function expectFindings(files, expected) {
  const { root, places } = markedRegistry(files);
  const actual = validate({ root }).diagnostics.map((found) => ({
    kind: `${found.severity} ${found.rule}`,
    place: `${found.file}:${found.line}:${found.column}`,
    text: `${found.message}; ${found.hint ?? ''}`,
  }));
  const wanted = expected.map((line) => {
    const [, kind, text = '', file] = /^(\S+ [\w-]+)(?:: (.*?))?(?: @ (\S+))?$/.exec(line);
    return { kind, place: file ? `${file}:1:1` : places.shift(), text: expect.stringContaining(text) };
  });
  expect(actual).toEqual(wanted);
  expect(places).toEqual([]);
  // A command that only uses a registry runs fewer rules, and has to be stopped by the same findings.
  if (expected.length > 0) expect(refuses(loadValidRegistry, root)).toBe(refuses(inspectValidRegistry, root));
}

function refuses(load, root) {
  try {
    load(root);
    return false;
  } catch (error) {
    if (!(error instanceof ValidationError)) throw error;
    return true;
  }
}

/** Built at run time, so that no scanner finds a token in this repository. */
export const GITHUB_TOKEN = ['ghp', 'q7Rv2LmZ9pWc4NsT8bKd3HyF6gJa1UeX5oVi'].join('_');
