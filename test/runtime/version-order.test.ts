import { expect, test } from 'vitest';
import { historyOfTags } from '../../scripts/runtime/indexes/history.ts';
import { chooseVersion } from '../../scripts/runtime/indexes/newest.ts';
import { NUGET, PYTHON, plainTags, SEMVER, tagsLike } from '../../scripts/runtime/indexes/version-order.ts';

const newest = (order, versions, pin) =>
  chooseVersion(historyOfTags(versions.split(' '), order), 0, pin).chosen?.version;

test.each([
  ['1.9.0', '1.10.0 2.0.0-rc.1', SEMVER, '1.10.0'],
  ['2.0.0-rc.2', '2.0.0-rc.10 2.1.0-rc.1', SEMVER, '2.0.0-rc.10'],
  ['1.0', '1.0.post1 1.1.dev0 1.1rc1', PYTHON, '1.0.post1'],
  ['2024.1', '2025.1 1!0.1', PYTHON, '1!0.1'],
  ['1.0', '1.0.0.0 1.0.0+build', NUGET, undefined],
  ['1.0.0', '1.0.0.10 1.0.0.9 1.1.0-Preview', NUGET, '1.0.0.10'],
])('%s, among %s', (pin, versions, order, expected) => {
  expect(newest(order, versions, pin)).toBe(expected);
});

test.each([
  ['image', '1.4-alpine', '1.5-alpine 1.6 1.7.0-alpine latest', '1.5-alpine'],
  ['image', '3', '4 20260101 1234567 1234b56', '4'],
  ['image', 'v1.0.0', 'v1.1.0 v1.2.0-rc1 2.0.0', 'v1.1.0'],
  ['git', 'v1.4', 'v1.4.1 client-v2.0.0', 'v1.4.1'],
  ['git', 'server@1.0.0', 'server@1.1.0 client@2.0.0', 'server@1.1.0'],
])('the %s tag %s leads only to those like it', (kind, pin, tags, expected) => {
  expect(newest(tagsLike(pin, kind), tags, pin)).toBe(expected);
});

test('with no pin, the fullest plain tag wins', () => {
  const tags = '2 2.1 2.1.3 2.1.4-alpine 3.0.0-beta.1 20260101 latest';
  expect(newest(plainTags(tags.split(' ')), tags)).toBe('2.1.3');
});
