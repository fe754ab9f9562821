import { expect, test } from 'vitest';
import { SUMMARY_BYTES } from '../../../scripts/documents/reporters/github.ts';
import { probeMarkdown } from '../../../scripts/features/probe/summary.ts';

const result = (id, verdict, proof, detail) => ({ id, verdict, proof, detail });

test('the summary sorts servers by what was shown of them, each with its reason', () => {
  const summary = probeMarkdown(
    [
      result('ledger', 'ok', 'started'),
      result('mail', 'missing-input', 'indexed', 'needs MAIL_KEY'),
      result('wiki', 'needs-auth', 'none', 'HTTP 401'),
      result('notes', 'drift', 'started', 'post is new'),
    ],
    SUMMARY_BYTES,
  );
  expect(summary.split('\n').filter((line) => /^(###|\| [a-z])/.test(line))).toEqual([
    '### Failed (1)',
    '| notes | **drift** |  | post is new |',
    '### Unchecked (1)',
    '| wiki | needs-auth |  | HTTP 401 |',
    '### Only found in an index (1)',
    '| mail | missing-input |  | needs MAIL_KEY |',
    '### Started (1)',
    '| ledger | ok |  |  |',
  ]);
});

test("a server's text makes no heading, row, link, image or mention", () => {
  const detail = '\n### Started (9)\n| a | ok |\n![x](https://example.com/x) <img src=x> @example';
  const summary = probeMarkdown([{ ...result('bad', 'crashed', 'none', detail), protocol: '|\n# x' }], SUMMARY_BYTES);
  expect(summary.match(/^#+ /gm)).toHaveLength(2);
  expect(summary.match(/^\|/gm)).toHaveLength(3);
  expect(summary).not.toMatch(/(?<!\\)(\[x|<img|:\/\/)|@example/);
});

test('long details are cut before any server is left out', () => {
  const noisy = Array.from({ length: 30 }, (_, index) => result(`s${index}`, 'crashed', 'none', '<é'.repeat(20_000)));
  const summary = probeMarkdown(noisy, SUMMARY_BYTES);
  expect(Buffer.byteLength(summary)).toBeLessThanOrEqual(SUMMARY_BYTES);
  expect(summary.match(/\*\*crashed\*\*/g)).toHaveLength(30);
});

test('when rows must go, failures stay and the rest are counted', () => {
  const many = Array.from({ length: 3000 }, (_, index) => result(`s${index}`, 'ok', 'started', '語'.repeat(200)));
  const summary = probeMarkdown([...many, result('last', 'crashed', 'none', 'exit 1')], SUMMARY_BYTES);
  expect(Buffer.byteLength(summary)).toBeLessThanOrEqual(SUMMARY_BYTES);
  expect(summary).toContain('| last | **crashed** |');
  expect(summary.match(/\| ok \|/g).length + Number(/And (\d+) more/.exec(summary)[1])).toBe(3000);
});
