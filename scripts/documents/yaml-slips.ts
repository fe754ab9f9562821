import { fileRules } from './file-rules.ts';
import { type Advice, type Document, type Finding, finding } from './finding.ts';
import { positionAt } from './locate.ts';
import { explainLeftovers } from './text-slips.ts';

/** Turns a parser's complaint into the slip that caused it, where the line shows one of the usual ones. */
export function explainYamlError(document: Document, reason: string, offset: number): Finding {
  const { text } = document;
  const { lineStart, lineEnd } = positionAt(document, offset);
  const before = text.slice(lineStart, offset);
  const rest = text.slice(offset, lineEnd);
  const slip = (start: number, length: number, message: string, more?: Advice): Finding =>
    finding(fileRules.syntax, { document, path: [], span: { offset: start, length } }, message, more);
  const needsQuotes = (start: number, value: string, message: string): Finding =>
    slip(start, value.length, message, { hint: `write ${JSON.stringify(value)}`, fix: { quote: true } });

  const leftover = explainLeftovers(document);
  if (leftover) return leftover;
  const tab = /^ *\t/.exec(before + rest);
  if (tab) return slip(lineStart + tab[0].length - 1, 1, 'YAML cannot be indented with tabs', { hint: 'use spaces' });

  if (rest.startsWith('{') && before.endsWith('$')) {
    const start = lineStart + startOfFlowValue(before);
    const value = flowValue(text.slice(start, lineEnd));
    return needsQuotes(start, value, 'a ${NAME} inside [ ] or { } needs quotes');
  }
  if (/^[@`%]/.test(rest) && /(^|[-:[,])\s*$/.test(before)) {
    const value = /[[{]/.test(before) ? flowValue(rest) : blockValue(rest);
    return needsQuotes(offset, value, `a value that starts with "${rest[0]}" needs quotes`);
  }
  const sentence = /^(\s*(?:- )?[\w.-]+: +)[^\s"'[{&*!|>]/.exec(before)?.[1];
  if (sentence && /^:(\s|$)/.test(rest)) {
    const value = blockValue(text.slice(lineStart + sentence.length, lineEnd));
    // No fix: this may as well be two keys that ended up on one line.
    return slip(offset, 1, 'a value with ": " in it needs quotes', { hint: `write ${JSON.stringify(value)}` });
  }
  // The parser may notice only on the next line, where "key:value" turns out not to have been a key.
  const from = positionAt(document, Math.max(lineStart - 1, 0)).lineStart;
  const cramped = /^ *[a-z_]+:(?=[^\s/])/m.exec(text.slice(from, lineEnd));
  if (cramped && /key|mapping|separator/.test(reason))
    return slip(from + cramped.index + cramped[0].length - 1, 1, 'a space is missing after this ":"');
  if (reason.includes('alias')) {
    return slip(offset, 1, `YAML reads "*" as an alias: ${reason}`, {
      hint: 'put quotes around text that starts with "*"',
    });
  }
  if (reason.includes('complex keys') && text.includes('{{')) {
    const start = text.indexOf('{{');
    const [written, name] = /^\{\{ ?(\w+) ?\}\}/.exec(text.slice(start)) ?? [];
    const message = 'a value that starts with "{{" needs quotes';
    if (written === undefined) return slip(start, 2, message);
    // Once it is quoted, the rules can tell whether it names an input.
    const isAlone = /^ *($|[,\]}#])/m.exec(text.slice(start + written.length))?.index === 0;
    const hint = `for an input, write \${${name?.toUpperCase()}}`;
    return slip(start, written.length, message, { hint, fix: isAlone ? { quote: true } : undefined });
  }
  if (/escape|hexadecimal/.test(reason)) {
    return slip(offset, 1, 'a backslash inside double quotes starts an escape', { hint: 'use single quotes' });
  }
  return slip(offset, 1, `this is not valid YAML: ${reason}`);
}

function startOfFlowValue(before: string): number {
  const start = Math.max(before.lastIndexOf('['), before.lastIndexOf(','), before.lastIndexOf(': ')) + 1;
  return before.length - before.slice(start).trimStart().length;
}

function flowValue(text: string): string {
  return blockValue(/^(\$\{[^}]*\}|[^,\]}])*/.exec(text)?.[0] ?? '');
}

function blockValue(text: string): string {
  return text.replace(/\s#.*/, '').trimEnd();
}
