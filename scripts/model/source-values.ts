import type { Argument, Input, Source } from '../../generated/types.ts';
import type { Path } from '../core/json.ts';
import { inputsOf, parseTemplate } from './template.ts';

/** One string of a source in which `${NAME}` is a reference. */
export interface SourceValue {
  /** From the source down to the string. Its first step is the field. */
  path: Path;
  text: string;
  inputs: string[];
}

const NO_INPUTS: string[] = [];

/** Every value of a source that can use an input. A switch's `when` counts as a reference. */
export function valuesOf(source: Source): SourceValue[] {
  const values: SourceValue[] = [];
  const collect = (value: unknown, path: Path): void => {
    if (typeof value === 'string') {
      values.push({ path, text: value, inputs: value.includes('${') ? inputsOf(parseTemplate(value)) : NO_INPUTS });
    } else if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) collect(item, [...path, index]);
    } else if (typeof value === 'object' && value !== null) {
      for (const [key, item] of Object.entries(value)) collect(item, [...path, key]);
    }
  };
  const collectArguments = (list: Argument[] | undefined, field: string): void => {
    for (const [index, item] of list?.entries() ?? []) {
      if (typeof item === 'string' || Array.isArray(item)) {
        collect(item, [field, index]);
        continue;
      }
      values.push({ path: [field, index, 'when'], text: `\${${item.when}}`, inputs: [item.when] });
      collect(item.args, [field, index, 'args']);
    }
  };

  if (source.type === 'remote') {
    collect(source.url, ['url']);
    collect(source.headers, ['headers']);
    return values;
  }
  if ('command' in source) collect(source.command, ['command']);
  if ('cwd' in source) collect(source.cwd, ['cwd']);
  collectArguments(source.runtime_args, 'runtime_args');
  collectArguments(source.args, 'args');
  collect(source.env, ['env']);
  collect(source.endpoint, ['endpoint']);
  if (source.type === 'image') {
    collect(source.volumes, ['volumes']);
    collect(source.docker, ['docker']);
  }
  return values;
}

/** The inputs that a source uses, in order of first use. The server's other inputs do not matter to it. */
export function inputsUsedBy(source: Source): string[] {
  return [...new Set(valuesOf(source).flatMap((value) => value.inputs))];
}

/** Whether the user has to supply it. */
export function isRequired(input: Input | undefined): boolean {
  return input?.required !== false && input?.default === undefined;
}

/** Whether it may end up with no value. */
export function mayBeUnset(input: Input | undefined): boolean {
  return input?.required === false && input.default === undefined;
}

/** A list of arguments with its groups and switches opened up. */
export function flatArguments(list: readonly Argument[] | undefined): string[] {
  return (list ?? []).flatMap((item) => (typeof item === 'string' || Array.isArray(item) ? item : item.args));
}
