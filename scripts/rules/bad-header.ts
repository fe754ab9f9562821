import type { Rule } from './rule.ts';

const NOT_IN_A_HEADER = /[^\t\x20-\x7e\x80-\xff]/;
/** The HTTP client writes these itself, and fails or ignores the entry's. */
const OF_THE_CONNECTION = /^(content-length|transfer-encoding|keep-alive|upgrade|expect)$/i;

export const badHeader: Rule = {
  id: 'bad-header',
  severity: 'error',
  validateOnly: true,
  summary:
    'A header has a character that HTTP cannot carry, is given twice, or is one that only the HTTP client may set.',
  launch({ value }, report) {
    if (value.type !== 'remote' || !value.headers) return;
    const seen = new Set<string>();
    for (const [name, text] of Object.entries(value.headers)) {
      const path = ['headers', name];
      if (NOT_IN_A_HEADER.test(text)) {
        const hint = 'keep to ASCII on one line, or percent-encode the value if the server decodes it';
        report(path, `the header ${name} has a character that HTTP cannot carry`, { hint });
      } else if (OF_THE_CONNECTION.test(name)) {
        report(path, `only the HTTP client may set the header ${name}`, { hint: 'remove it' });
      } else if (seen.has(name.toLowerCase())) {
        report(path, `the header ${name} is given twice, in different letter case`, { hint: 'keep one of them' });
      }
      seen.add(name.toLowerCase());
    }
  },
};
