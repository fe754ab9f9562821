import { isLoopback } from '../core/network.ts';
import { addressesOf } from '../model/launch/fetches.ts';
import type { Rule } from './rule.ts';

export const plainHttp: Rule = {
  id: 'plain-http',
  severity: 'warning',
  summary: 'A remote, a bundle, a package or a package index is reached over http, and is not on this machine.',
  launch({ value, invocation }, report) {
    for (const { url, path } of addressesOf(value, invocation)) {
      if (!/^http:\/\//i.test(url) || isLoopback(url)) continue;
      const isOwnField = path[0] === 'url' || path[0] === 'index';
      report(path, 'this address is not encrypted', { hint: 'use https', validateOnly: isOwnField ? undefined : true });
    }
  },
};
