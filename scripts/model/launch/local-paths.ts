import type { CommandSource } from '../types.generated.ts';
import { commandLineOf, programName } from './invocation.ts';
import type { SourceValue } from './source-values.ts';

const INTERPRETER =
  /^(node|bun|deno|tsx|ts-node|python[\d.]*|py|uv|poetry|ruby|php|perl|java|dotnet|go|sh|bash|zsh|pwsh|npx)$/;
const SCRIPT = /^[^-].*\.([cm]?[jt]s|py|rb|php|pl|sh|ps1|jar|dll|go)$/;
/** What may stand between an interpreter and its script, besides options. */
const RUNNER = /^(run|tsx|ts-node|python[\d.]*|fastmcp|mcp)$/;
/** After these comes code or a module, and no script. */
const NO_SCRIPT = /^(-m|-c|-e|--eval|--module)$/;
const FOLDER_OPTION = /^--(directory|project|cwd)(?:=(.+))?$/;

function isInterpreter(command: string): boolean {
  return INTERPRETER.test(programName(command));
}

/** Whether a path is looked for from some folder. One that starts with a variable, a drive or a scheme is not. */
export function isRelativePath(text: string): boolean {
  return text !== '' && !/^([\\/~$%]|\w+:)/.test(text);
}

/** A path may have spaces, so it takes more than one to tell a command line. */
export function isCommandLine(command: string): boolean {
  const words = command.trim().split(/\s+/);
  return words.slice(1).some((word, index) => {
    const before = words[index] ?? '';
    const followsProgram =
      isInterpreter(before) || /(^|[\\/])(uvx|docker|podman|npm|env)$|\.(exe|cmd|bat|sh|[cm]?js|py)"?$/i.test(before);
    return followsProgram || /^--?[a-z]|^\.\.?\//i.test(word) || (!isRelativePath(word) && !word.startsWith('${'));
  });
}

/** The script that a command gives to its interpreter, or else the project folder that it names first. */
export function scriptOf(source: CommandSource, values: readonly SourceValue[]): SourceValue | undefined {
  const [first, ...words] = commandLineOf(source, values);
  if (!first || !isInterpreter(first.text)) return undefined;
  // What npx is given first is a package, even one called chart.js.
  let hasInterpreter = programName(first.text) !== 'npx';
  for (const [index, word] of words.entries()) {
    const { text } = word;
    if (NO_SCRIPT.test(text)) return undefined;
    const [isFolderOption, , attached] = FOLDER_OPTION.exec(text) ?? [];
    if (isFolderOption) return attached === undefined ? words[index + 1] : { ...word, text: attached };
    if (text.startsWith('-')) continue;
    if (hasInterpreter && SCRIPT.test(text)) return word;
    if (RUNNER.test(text.replace(/@.*/, ''))) hasInterpreter = true;
    else if (!hasInterpreter || !words[index - 1]?.text.startsWith('-')) return undefined;
  }
  return undefined;
}
