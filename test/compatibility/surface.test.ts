import { describe, expect, test } from 'vitest';
import { runConsumer } from '../../scripts/dev/record-release/consumer.ts';
import { OBSERVERS } from '../../scripts/dev/record-release/surface/observers.ts';
import { CORRECTIONS } from './corrections.ts';
import { RELEASES } from './recorded.ts';

describe.each(RELEASES)('the surface of $name', ({ name, read, open }) => {
  const { types, ...parts } = read('surface.json');

  test.each(Object.entries(parts))('nothing under "%s" is gone', async (part, recorded) => {
    const { prepare, gone } = CORRECTIONS[name]?.[part] ?? {};
    const observe = (trial) => {
      prepare?.(trial);
      return OBSERVERS[part](trial, recorded);
    };
    const observed = new Set(await open(observe));
    expect(recorded).not.toEqual([]);
    expect(recorded.filter((fact) => !observed.has(fact) && !gone?.test(fact))).toEqual([]);
  });

  test('every type can be imported, and a program written for it compiles and prints the same', async () => {
    expect(await open((trial) => runConsumer(trial, types))).toEqual(read('consumer-output.json'));
  });
});
