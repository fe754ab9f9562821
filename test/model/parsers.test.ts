import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseImage } from '../../scripts/model/launch/image.ts';
import { formatVolume, parseVolume } from '../../scripts/model/launch/volume.ts';
import { idProblem, toServerId } from '../../scripts/model/server-id.ts';
import { formatTemplate, parseTemplate, templateOf } from '../../scripts/model/template.ts';

const options = { seed: 20260131, numRuns: 1000 };
const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((list) => list.join(''));
const reference = fc.constantFrom({ input: 'A' }, { input: 'B_2' });

describe('references', () => {
  test.each([
    ['Bearer ${A}', ['Bearer ', { input: 'A' }]],
    ['$${A}${B}', ['${A}', { input: 'B' }]],
    ['$A {A} $$', ['$A {A} $$']],
    ['', []],
  ])('%j', (text, parts) => expect(parseTemplate(text)).toEqual(parts));

  test('any parts survive being written and read, or are refused', () => {
    fc.assert(
      fc.property(fc.array(fc.oneof(reference, textOf('$', '{', '}', '${', 'A', '$&'))), (parts) => {
        const template = templateOf(...parts);
        const isAmbiguous = template.slice(0, -1).some((part) => typeof part === 'string' && part.endsWith('$'));
        if (isAmbiguous) expect(() => formatTemplate(parts)).toThrow('literal "$"');
        else expect(parseTemplate(formatTemplate(parts))).toEqual(template);
      }),
      options,
    );
  });
});

describe('volumes', () => {
  test.each([
    ['C:\\Users\\A B:/data:ro', { host: ['C:\\Users\\A B'], container: ['/data'], mode: 'ro' }],
    ['C:/work:/work', { host: ['C:/work'], container: ['/work'] }],
    ['${A}:${A}', { host: [{ input: 'A' }], container: [{ input: 'A' }] }],
  ])('%s', (text, volume) => expect(parseVolume(text)).toEqual(volume));

  test.each(['', '/a', ':/a', '/a:', './a:/b', '/a:b', '/a:/b:', '/a:/b:ro:z', '-v:/a', '/a:/b:${MODE}'])(
    '%j is refused',
    (text) => {
      expect(parseVolume(text)).toHaveProperty('problem');
    },
  );

  test('any volume survives being written and read', () => {
    const path = (...starts) =>
      fc
        .tuple(
          fc.oneof(reference, fc.constantFrom(...starts)),
          fc.array(fc.oneof(reference, textOf('/', 'a', ' ', 'É', '.')), { maxLength: 3 }),
        )
        .map(([start, rest]) => templateOf(start, ...rest));
    const volume = fc.record(
      { host: path('/', '~/', 'D:\\', 'd:/'), container: path('/'), mode: fc.constantFrom('ro', 'rw') },
      { requiredKeys: ['host', 'container'] },
    );
    fc.assert(
      fc.property(volume, (original) => {
        expect(parseVolume(formatVolume(original))).toEqual(original);
      }),
      options,
    );
  });

  test('any text is refused, or is read without loss', () => {
    fc.assert(
      fc.property(textOf('/', ':', 'ro', 'C', 'ab', '~', '\\', '${A}', ':/'), (text) => {
        const volume = parseVolume(text);
        expect('problem' in volume ? text : formatVolume(volume)).toBe(text);
      }),
      options,
    );
  });
});

describe('images', () => {
  test('a reference is read back into the parts it was made of', () => {
    const parts = fc.record({
      host: fc.constantFrom('', 'localhost:5000/', 'Images.example.com/', 'images.example.com:443/'),
      path: fc.array(fc.constantFrom('a', 'a1', 'a-b', 'a--b', 'a__b', 'a.b'), { minLength: 2, maxLength: 4 }),
      tag: fc.constantFrom(undefined, '1', 'V1.2_rc-3', '5000'),
      digest: fc.constantFrom(undefined, `sha256:${'1f'.repeat(32)}`),
    });
    fc.assert(
      fc.property(parts, ({ host, path, tag, digest }) => {
        const name = host + path.join('/');
        expect(parseImage(name + (tag ? `:${tag}` : '') + (digest ? `@${digest}` : ''))).toEqual({ name, tag, digest });
      }),
      options,
    );
  });

  test('nothing that docker would read as an option or as two arguments passes', () => {
    fc.assert(
      fc.property(textOf('a', 'B', '-', '/', ':', '@', '.', ' ', '\n', '1'), (text) => {
        if (/^-|\s|\/\/|[:/@]$/.test(text)) expect(parseImage(text)).toBeUndefined();
      }),
      options,
    );
  });
});

test('any name gives a valid id, and a valid id stays as it is', () => {
  fc.assert(
    fc.property(
      fc.oneof(
        fc.string({ unit: 'binary', maxLength: 150 }),
        textOf('nul', '.', '-', 'É', 'com1', '_', 'a'.repeat(50)),
      ),
      (name) => {
        expect(idProblem(toServerId(name))).toBeUndefined();
        if (!idProblem(name)) expect(toServerId(name)).toBe(name);
      },
    ),
    options,
  );
});

test('names in other scripts get distinct ids', () => {
  expect(['台帳', '地図', ''].map(toServerId)).toEqual(['server-gkwilv', 'server-h80h6b', 'server']);
});
