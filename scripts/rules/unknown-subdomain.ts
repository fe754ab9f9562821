import { didYouMean } from '../core/suggest.ts';
import { listOf } from '../core/words.ts';
import type { Rule } from './rule.ts';

export const unknownSubdomain: Rule = {
  id: 'unknown-subdomain',
  severity: 'error',
  summary: "A subdomain is not listed under the server's domain in the taxonomy.",
  server({ server }, report, { taxonomy }) {
    const { domain, subdomain } = server.value;
    if (subdomain === undefined) return;
    const parent = taxonomy?.value.domains?.find(({ id }) => id === domain);
    const known = parent?.subdomains ?? [];
    if (!parent || known.includes(subdomain) || taxonomy?.lost('domains')) return;
    const others = known.length > 0 ? `, or use ${listOf(known, 'or')}` : '';
    report(server.at('subdomain'), `"${subdomain}" is not a subdomain of ${domain}`, {
      hint: didYouMean(subdomain, known) ?? `add it to the taxonomy${others}`,
    });
  },
};
