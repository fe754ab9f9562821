import { isLoopback } from '../core/network.ts';
import type { Rule } from './rule.ts';

export const plainHttp: Rule = {
  id: 'plain-http',
  severity: 'warning',
  summary: 'A remote, a bundle or a package index is reached over http, and is not on this machine.',
  source({ value, at }, report) {
    const [field, url] = 'url' in value ? ['url', value.url] : ['index', 'index' in value ? value.index : undefined];
    if (url?.startsWith('http://') && !isLoopback(url))
      report(at(field), 'this address is not encrypted', { hint: 'use https' });
  },
};
