import { createScanner, printParseErrorCode, visit } from 'jsonc-parser';
import type { JsonObject } from '../core/json.ts';
import { fileRules } from './file-rules.ts';
import { type Document, type Finding, finding, type Place } from './finding.ts';
import { explainLeftovers } from './text-slips.ts';

const PROBLEMS: Record<string, string> = {
  InvalidSymbol: 'this is not JSON: keys and text need double quotes',
  InvalidNumberFormat: 'this is not a valid number',
  PropertyNameExpected: 'a key in double quotes should come here',
  ValueExpected: 'a value should come here',
  ColonExpected: 'a ":" is missing before this',
  CommaExpected: 'a "," is missing before this',
  CloseBraceExpected: 'a "}" is missing',
  CloseBracketExpected: 'a "]" is missing',
  EndOfFileExpected: 'there is more text after the end of the JSON value',
  InvalidCommentToken: 'JSON does not allow comments',
  UnexpectedEndOfString: 'this text has no closing quote',
  InvalidEscapeCharacter: 'this text has a "\\" that escapes nothing; write "\\\\" for a backslash',
  InvalidCharacter: 'this text has a tab or control character; write it as an escape such as "\\t"',
};

export function parseJson(
  document: Document,
  comments: boolean,
  levels: number,
): { value: unknown; repeatsKeys: boolean } | Finding {
  let text = document.text;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    const problem = firstProblem(document, comments, levels);
    if (problem) return (problem.rule === fileRules.syntax && explainLeftovers(document)) || problem;
    text = withoutCommentsAndTrailingCommas(text);
    value = JSON.parse(text);
  }
  const keys = countKeys(value, levels);
  if (Number.isNaN(keys)) return firstProblem(document, comments, levels) as Finding;
  return { value, repeatsKeys: keys !== countColons(text) };
}

/** NaN when nested too deeply. */
function countKeys(value: unknown, levelsLeft: number): number {
  if (typeof value !== 'object' || value === null) return 0;
  if (levelsLeft === 0) return Number.NaN;
  let count = 0;
  if (Array.isArray(value)) for (const item of value) count += countKeys(item, levelsLeft - 1);
  else for (const key in value) count += 1 + countKeys((value as JsonObject)[key], levelsLeft - 1);
  return count;
}

const QUOTE = 34;
const COLON = 58;
const BACKSLASH = 92;

// JSON.parse hides repeated keys. Comparing two counts finds them at a fraction of the cost of a syntax tree.
function countColons(text: string): number {
  let count = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === COLON) count++;
    if (code !== QUOTE) continue;
    for (let inner = text.charCodeAt(++index); inner !== QUOTE; inner = text.charCodeAt(++index)) {
      if (inner === BACKSLASH) index++;
    }
  }
  return count;
}

function withoutCommentsAndTrailingCommas(text: string): string {
  const scanner = createScanner(text, true);
  const tokens: string[] = [];
  for (scanner.scan(); scanner.getTokenLength() > 0; scanner.scan()) {
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    if ((token === '}' || token === ']') && tokens.at(-1) === ',') tokens.pop();
    tokens.push(token);
  }
  return tokens.join('');
}

function firstProblem(document: Document, comments: boolean, levels: number): Finding | undefined {
  const { text } = document;
  const at = (offset: number, length: number): Place => ({ document, path: [], span: { offset, length } });
  if (text.trim() === '') return finding(fileRules.syntax, at(0, 0), 'the file is empty');
  let problem: Finding | undefined;
  let depth = 0;
  // The parser has no way to stop early but a throw.
  const stop = (found: Finding): never => {
    problem = found;
    throw new Error(found.message);
  };
  const enter = (offset: number): void => {
    if (++depth > levels) {
      stop(finding(fileRules.limit, at(offset, 1), `nesting is deeper than the limit of ${levels} levels`));
    }
  };
  const leave = (): void => {
    depth--;
  };
  const onError = (code: number, offset: number, length: number): void => {
    const before = text.slice(0, offset).trimEnd();
    if (before.endsWith(',') && /[}\]]/.test(text.charAt(offset))) {
      const message = 'JSON does not allow a comma after the last item';
      stop(finding(fileRules.syntax, at(before.length - 1, 1), message, { hint: 'remove it', fix: { text: '' } }));
    }
    const message = PROBLEMS[printParseErrorCode(code)] ?? 'this is not valid JSON';
    stop(finding(fileRules.syntax, at(offset, length), message));
  };
  try {
    visit(
      text,
      { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onError },
      { disallowComments: !comments, allowTrailingComma: comments },
    );
  } catch (error) {
    if (!problem) throw error;
  }
  return problem;
}
