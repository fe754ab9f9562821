import { compact, own } from '../../core/json.ts';
import type { Argument, CommandSource, ImageSource, PackageSource } from '../types.generated.ts';
import { imageOf, readDockerRun } from './docker-run.ts';
import { isProjectFile } from './folders.ts';
import { programName, withoutCmd } from './invocation.ts';
import { isWord, type TakesValue } from './launcher-options.ts';
import { readPackageRun } from './package-run.ts';
import { readPackageSpec } from './package-spec.ts';

// With these set, docker itself behaves differently, which an image source cannot say.
const DOCKER_CLIENT_VARIABLE = /^DOCKER_(HOST|CONTEXT|CONFIG|CERT_PATH|TLS_VERIFY)$/;

/** What a command line has that its typed source does not say in the same way. */
export interface Reader {
  /** The value of a variable that docker passes on from the user's own environment. */
  passOn(name: string): string;
  infer(message: string): void;
}

/** The package or image source that starts what a command line starts, or else the command line as it is.
 * Without `guess`, an unknown option of npx or uvx leaves it as it is. */
export function typedSource(
  line: CommandSource,
  reader: Reader,
  guess?: (type: 'npm' | 'pypi') => TakesValue,
): CommandSource | PackageSource | ImageSource {
  // A working folder can change which package a launcher finds.
  if (line.cwd !== undefined) return line;
  const words = withoutCmd<Argument>([line.command, ...(line.args ?? [])]);
  const [first, second, third] = words;
  const program = programOf(first);
  const isUvTool = program === 'uv' && second === 'tool' && third === 'run';

  let source: PackageSource | ImageSource | undefined;
  if (program === 'npx') source = packageSource('npm', words.slice(1), line.env, guess);
  else if (program === 'uvx' || isUvTool)
    source = packageSource('pypi', words.slice(isUvTool ? 3 : 1), line.env, guess);
  else if (program === 'docker' && second === 'run') source = imageSource(words.slice(2), line.env ?? {}, reader);
  if (source && line.command !== program) reader.infer(`${program} will be found on the PATH`);
  return source ? compact(source) : line;
}

function programOf(word: Argument | undefined): string | undefined {
  return isWord(word) && !isProjectFile(word) ? programName(word) : undefined;
}

function packageSource(
  type: 'npm' | 'pypi',
  words: Argument[],
  env: CommandSource['env'],
  guess?: (type: 'npm' | 'pypi') => TakesValue,
): PackageSource | undefined {
  const run = readPackageRun(type, words, guess?.(type));
  const [target, ...args] = run?.rest ?? [];
  if (!run || !isWord(target)) return undefined;
  const spec = readPackageSpec(type, run.from ?? target);
  if (!spec || (run.from !== undefined && !/^\w[\w.-]*$/.test(target))) return undefined;
  const bin = run.from === undefined ? undefined : target;
  return { type, ...spec, bin, index: run.index, runtime_args: run.runtimeArgs, args, env };
}

function imageSource(words: Argument[], outer: Record<string, string>, reader: Reader): ImageSource | undefined {
  const run = readDockerRun(words);
  const [target, ...args] = run?.rest ?? [];
  const image = imageOf(target);
  if (!run || image === undefined) return undefined;
  const withheld = Object.entries(outer).filter(([name]) => !run.env.has(name));
  if (withheld.some(([name]) => DOCKER_CLIENT_VARIABLE.test(name))) return undefined;
  for (const [name] of withheld) reader.infer(`${name} is passed to the container, though no -e option named it`);
  const passed = [...run.env].map(([name, text]) => [name, text ?? own(outer, name) ?? reader.passOn(name)]);
  return { type: 'image', image, ...run.fields, args, env: Object.fromEntries([...passed, ...withheld]) };
}
