import type { Path } from '../../core/json.ts';
import type { Source } from '../types.generated.ts';
import { dockerTakesValue, spelledOut } from './docker-run.ts';
import { splitOptions, type TakesValue } from './launcher-options.ts';
import { packageTakesValue } from './package-run.ts';
import { isArgument, type SourceValue } from './source-values.ts';

/** The type of source that a launcher serves: npx, uvx and docker, or their likes. */
type Launcher = 'npm' | 'pypi' | 'image';

export interface PlacedOption {
  flag: string;
  value?: string;
  /** From the source down to the flag. */
  path: Path;
  /** The same, down to the word that holds the value. */
  valuePath: Path;
  /** It is one of several flags in a word, as in -iv. */
  isInCluster: boolean;
}

/** What a launcher is told, whether by a typed source's `runtime_args` or by a command line. */
export interface Invocation {
  launcher: Launcher;
  options: PlacedOption[];
  /** The first word that is no option: the package, executable or image. In a typed source, it displaces the source's own. */
  target?: SourceValue;
}

/** How each launcher's command line starts. */
const LAUNCHERS: [program: RegExp, verbs: string[], launcher: Launcher][] = [
  [/^(npx|bunx|pnpx)$/, [], 'npm'],
  [/^npm$/, ['exec'], 'npm'],
  [/^(npm|bun)$/, ['x'], 'npm'],
  [/^(pnpm|yarn)$/, ['dlx'], 'npm'],
  [/^uvx$/, [], 'pypi'],
  [/^uv$/, ['tool', 'run'], 'pypi'],
  [/^(docker|podman)$/, ['run'], 'image'],
];
const SHELL = /^(sh|bash|zsh|dash|cmd|powershell|pwsh)$/;

/** A program's name without its folder, its Windows ending or its capitals. */
export function programName(command: string): string {
  const name = command.trim().split(/[\\/]/).at(-1) ?? '';
  return name.toLowerCase().replace(/\.(exe|cmd)$/, '');
}

/** A command line without the `cmd /c` that Windows needs before a batch file. */
export function withoutCmd<Word>(words: Word[]): Word[] {
  const [first, second] = words;
  return programName(String(first)) === 'cmd' && /^\/c$/i.test(String(second)) ? words.slice(2) : words;
}

export function isShell(command: string): boolean {
  return SHELL.test(programName(command));
}

/** The words that a `command` starts, past a shell, env or sudo that only passes them on. None for other sources. */
export function commandLineOf(source: Source, values: readonly SourceValue[]): SourceValue[] {
  if (!('command' in source)) return [];
  const words = values.filter((value) => value.path[0] === 'command' || isArgument(value));
  let start = 0;
  while (/^(env|sudo)$/.test(programName(words[start]?.text ?? ''))) {
    start++;
    while (/^(-|\w+=)/.test(words[start]?.text ?? '')) start++;
  }
  const line = words.slice(start);
  const script = isShell(line[0]?.text ?? '') ? line.findIndex(({ text }) => /^(\/c|-l?c|-command)$/i.test(text)) : -1;
  return script < 0 ? line : line.slice(script + 1).flatMap(shellWords);
}

/** Enough of a shell's splitting to find a launcher in a simple command. */
function shellWords(word: SourceValue): SourceValue[] {
  const texts = word.text.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  if (texts[0] === 'exec') texts.shift();
  return texts.map((text) => ({ ...word, text: text.replace(/["']/g, '') }));
}

/** Undefined when no launcher is involved, or a typed source tells it nothing more than its fields. */
export function invocationOf(source: Source, values: readonly SourceValue[]): Invocation | undefined {
  if (source.type === 'npm' || source.type === 'pypi' || source.type === 'image') {
    if (!source.runtime_args) return undefined;
    const words = values.filter((value) => value.path[0] === 'runtime_args' && isArgument(value));
    return readWords(source.type, words, true);
  }
  const [first, ...rest] = commandLineOf(source, values);
  if (!first) return undefined;
  const program = programName(first.text);
  for (const [pattern, verbs, launcher] of LAUNCHERS) {
    if (!pattern.test(program)) continue;
    // Docker has options of its own before "run", and takes "container run" for it.
    const start = launcher === 'image' ? rest.findIndex(({ text }) => text === 'run') : 0;
    const isStarted = start >= 0 && verbs.every((verb, index) => rest[start + index]?.text === verb);
    if (!isStarted) continue;
    const invocation = readWords(launcher, rest.slice(start + verbs.length), false);
    // What `docker compose run` names is a service.
    const isCompose = rest.slice(0, start).some(({ text }) => text === 'compose');
    return isCompose ? { ...invocation, target: undefined } : invocation;
  }
  return undefined;
}

export function takesValueFor(launcher: Launcher): TakesValue {
  // Podman has more flags without a value than docker, and such a one must not hide the flag after it.
  if (launcher === 'image') return (flag, next) => dockerTakesValue(flag) && !/^--?[a-z]/i.test(String(next));
  // Like npx itself, take the word after an unknown flag for its value, unless that is plainly a package.
  return packageTakesValue(launcher, (flag, next) => !flag.startsWith('--no-') && !/^-|@|==/.test(String(next)));
}

/** `areAllOptions` is for `runtime_args`, where nothing is meant for the server. */
function readWords(launcher: Launcher, words: readonly SourceValue[], areAllOptions: boolean): Invocation {
  const takesValue = takesValueFor(launcher);
  const invocation: Invocation = { launcher, options: [] };
  for (let index = 0; index < words.length; index++) {
    const [word, next] = [words[index], words[index + 1]];
    if (!word || word.text === '--') continue;
    if (!word.text.startsWith('-')) {
      invocation.target ??= word;
      // A reference may turn out to be one of docker's options, so more may follow.
      if (areAllOptions || (launcher === 'image' && word.text.startsWith('${'))) continue;
      break;
    }
    const hasNext = next !== undefined && !word.text.includes('=') && takesValue(word.text, next.text) === true;
    const [option] = splitOptions(hasNext ? [word.text, next.text] : [word.text], () => hasNext)?.options ?? [];
    if (!option) continue;
    const spelled = launcher === 'image' ? spelledOut(option) : { ...option, isInCluster: false };
    const { flag, value, isInCluster } = spelled;
    invocation.options.push({ flag, value, isInCluster, path: word.path, valuePath: hasNext ? next.path : word.path });
    if (hasNext) index++;
  }
  return invocation;
}
