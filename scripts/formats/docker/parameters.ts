import { isObject } from '../../core/json.ts';
import { didYouMean } from '../../core/suggest.ts';
import { finding, type Place } from '../../documents/finding.ts';
import { type Checked, partOf } from '../../documents/shape.ts';
import type { Input } from '../../model/types.generated.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import type { Draft } from '../draft.ts';
import type { DockerParameter } from './types.generated.ts';

interface Parameter {
  input: Input;
  place: Place;
}

export interface Parameters {
  /** By dotted path. */
  byPath: Map<string, Parameter>;
  /** The groups and parameters that `anyOf` offers as alternatives. */
  alternatives: Set<string>;
}

function textOf(value: unknown): string | undefined {
  if (value === undefined || value === null || isObject(value)) return undefined;
  return Array.isArray(value) ? value.map(String).join(':') : String(value);
}

/** The parameters of an entry as inputs. Reports `required` names that are not among them. */
export function readParameters(schema: Checked<DockerParameter | null | undefined>, draft: Draft): Parameters {
  const parameters: Parameters = { byPath: new Map(), alternatives: new Set() };
  const readGroup = (group: Checked<DockerParameter>, prefix: string, isRequired: boolean): void => {
    const { properties = {}, required = [], anyOf = [] } = group.value;
    const lists = [group, ...anyOf.map((_, index) => partOf<DockerParameter>(group, 'anyOf', index))];
    for (const list of lists) {
      for (const [index, name] of list.value.required?.entries() ?? []) {
        if (list !== group) parameters.alternatives.add(prefix + name);
        if (Object.hasOwn(properties, name) || group.lost('properties')) continue;
        const hint = didYouMean(name, Object.keys(properties)) ?? 'declare it under "properties"';
        draft.report(
          finding(
            formatRules.unknownPlaceholder,
            list.at('required', index),
            `"${name}" is required, but is not a parameter`,
            { hint },
          ),
        );
      }
    }
    for (const name of Object.keys(properties)) {
      const parameter = partOf<DockerParameter>(group, 'properties', name);
      const isNeeded = isRequired && required.includes(name);
      if (parameter.value.properties) readGroup(parameter, `${prefix}${name}.`, isNeeded);
      else parameters.byPath.set(prefix + name, { input: inputOf(parameter.value, isNeeded), place: parameter.at() });
    }
  };
  if (schema.value) readGroup(schema as Checked<DockerParameter>, '', true);
  return parameters;
}

function inputOf(parameter: DockerParameter, required: boolean): Input {
  const isList = Array.isArray(parameter.default);
  const fallback = textOf(parameter.default) || undefined;
  return {
    description: parameter.description ?? parameter.title,
    secret: parameter.type === 'boolean' ? false : undefined,
    // It always had a value, so it still needs one if its default turns out to be only an example.
    required: required || fallback !== undefined,
    default: isList ? undefined : fallback,
    choices: parameter.enum?.map(String),
    example: (isList ? fallback : undefined) ?? textOf(parameter.example),
    multiple: parameter.type === 'array',
  };
}
