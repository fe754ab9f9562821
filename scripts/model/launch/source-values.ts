import { isObject, type Path } from '../../core/json.ts';
import { inputsOf, parseTemplate } from '../template.ts';
import type { Argument, Input, Source } from '../types.generated.ts';
import { isFolderName } from './folders.ts';

/** One string of a source in which `${NAME}` is a reference. */
export interface SourceValue {
  /** From the source down to the string. Its first step is the field. */
  path: Path;
  text: string;
  inputs: string[];
}

const NO_INPUTS: string[] = [];
const REMOTE_FIELDS = ['url', 'headers'];
const LOCAL_FIELDS = ['command', 'cwd', 'runtime_args', 'args', 'env', 'endpoint', 'volumes', 'docker'];

/** Every value of a source that can use an input. A switch's `when` counts as a reference. */
export function valuesOf(source: Source): SourceValue[] {
  const values: SourceValue[] = [];
  for (const field of source.type === 'remote' ? REMOTE_FIELDS : LOCAL_FIELDS) {
    const value = source[field as keyof Source];
    if (value !== undefined) collect(value, [field], values);
  }
  return values;
}

function collect(value: unknown, path: Path, values: SourceValue[]): void {
  if (typeof value === 'string') {
    const text = path.length === 3 && path[2] === 'when' ? `\${${value}}` : value;
    values.push({ path, text, inputs: text.includes('${') ? inputsIn(text) : NO_INPUTS });
  } else if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) collect(value[index], [...path, index], values);
  } else if (isObject(value)) {
    for (const key in value) collect(value[key], [...path, key], values);
  }
}

function inputsIn(text: string): string[] {
  return inputsOf(parseTemplate(text)).filter((name) => !isFolderName(name));
}

/** Whether a value refers to the user's project or home. */
export function usesFolder({ text }: Pick<SourceValue, 'text'>): boolean {
  return text.includes('${') && inputsOf(parseTemplate(text)).some(isFolderName);
}

/** Whether a value is a word of `args` or `runtime_args`. A switch's `when` is not. */
export function isArgument({ path }: SourceValue): boolean {
  return (path[0] === 'args' || path[0] === 'runtime_args') && path[2] !== 'when';
}

/** The inputs that a source uses, in order of first use. The server's other inputs do not matter to it. */
export function inputsUsedBy(source: Source): string[] {
  const names = new Set<string>();
  for (const { inputs } of valuesOf(source)) for (const name of inputs) names.add(name);
  return [...names];
}

/** Whether the user has to supply it. */
export function isRequired(input: Input | undefined): boolean {
  return input?.required !== false && input?.default === undefined;
}

/** Whether it may end up with no value. */
export function mayBeUnset(input: Input | undefined): boolean {
  return input?.required === false && input.default === undefined;
}

/** Whether a switch is on when nobody sets its input. One that has to be set counts as on. */
export function isOnByDefault(input: Input | undefined): boolean {
  return isRequired(input) || !/^(false)?$/i.test(input?.default ?? '');
}

/** A list of arguments with its groups and switches opened up. */
export function flatArguments(list: readonly Argument[] | undefined): string[] {
  return (list ?? []).flatMap((item) => (typeof item === 'string' || Array.isArray(item) ? item : item.args));
}
