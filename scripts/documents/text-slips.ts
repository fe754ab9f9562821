import { fileRules } from './file-rules.ts';
import { type Document, type Finding, finding } from './finding.ts';

const SLIPS: [pattern: RegExp, message: string, hint: string][] = [
  [/^<{7}(?= )/m, 'the file has an unresolved merge conflict', 'keep one side, and remove the marker lines'],
  [/^`{3}/m, 'the file has the fence of a Markdown code block', 'remove the lines that start with ```'],
  [
    /\u00a0(?<=^[ \t]*(?:- )?(?:"?[\w.-]+"?:)?.)/m,
    'this is a no-break space, as in text copied from a web page',
    'replace each with an ordinary space',
  ],
];

/** What merging or pasting has left in a file that does not parse. A parser's own complaint about it misleads. */
export function explainLeftovers(document: Document): Finding | undefined {
  for (const [pattern, message, hint] of SLIPS) {
    const match = pattern.exec(document.text);
    const span = match && { offset: match.index, length: match[0].length };
    if (span) return finding(fileRules.syntax, { document, path: [], span }, message, { hint });
  }
  return undefined;
}
