import { type Template, templateOf } from '../model/template.ts';

/** Reads another format's value into literal text and what `resolve` makes of each match of a global `syntax`. */
export function readPlaceholders(
  text: string,
  syntax: RegExp,
  resolve: (match: RegExpExecArray) => Template,
): Template {
  const parts: Template = [];
  let done = 0;
  for (const match of text.matchAll(syntax)) {
    parts.push(text.slice(done, match.index), ...resolve(match));
    done = match.index + match[0].length;
  }
  return templateOf(...parts, text.slice(done));
}
