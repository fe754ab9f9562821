import { isPlainWebAddress, parsesAsUrl } from '../core/parses-as-url.ts';
import { addressesOf } from '../model/launch/fetches.ts';
import { isAddress, sampleAddress } from '../model/launch/source-problems.ts';
import { misspeltReference } from './reference-syntax.ts';
import type { Rule } from './rule.ts';

// No message repeats the address, which may hold a password.
function problemWith(url: string): [message: string, hint: string] | undefined {
  const example = 'write it in full, as in https://example.com/mcp';
  if (url === '') return ['the address is empty', 'give a whole address; an input with no default is asked for'];
  if (!/^https?:\/\//i.test(url)) return ['the address does not start with http:// or https://', example];
  if (/^https?:\/\/https?:?\/\//i.test(url)) return ['the address has its scheme twice', 'write https:// once'];
  const sample = sampleAddress(url);
  if (isPlainWebAddress(sample)) return undefined;
  if (/^\w+:\/\/[/\\]/.test(url) || !parsesAsUrl(sample)) return ['the address has no valid host and port', example];
  if (/^(([\w-]+\.)*[\w-]+\.?|\[.*\])$/.test(new URL(sample).hostname)) return undefined;
  return ['no host can have this name', 'write the real name, or ${NAME} for a part that users supply'];
}

export const badUrl: Rule = {
  id: 'bad-url',
  severity: 'error',
  validateOnly: true,
  summary:
    'The address of a remote, a bundle or an index could never be reached, as written or with a default or choice.',
  launch({ value, invocation, stage, server }, report) {
    for (const { url, path } of addressesOf(value, invocation)) {
      const problem = url.startsWith('${') ? undefined : problemWith(url);
      if (!problem) continue;
      const isInvalidSource = path[0] === 'url' && stage !== 'filled' && !isAddress(url);
      if (isInvalidSource || misspeltReference(url, server.value.inputs)) continue;
      report(path, problem[0], { hint: problem[1] });
    }
  },
};
