import { delimiter } from 'node:path';
import { own } from '../../core/json.ts';
import { listOf } from '../../core/words.ts';
import type { CatalogServer, Source } from '../../model/types.generated.ts';
import {
  type GatheredInputs,
  gatherInputs,
  type InputOrigins,
  inputsNeeded,
  missingInputsError,
} from '../../runtime/inputs.ts';
import { ProbeFailure } from './target.ts';

export interface ProbeInputs extends GatheredInputs {
  /** The inputs that hold their `probe_value`. */
  madeUp: string[];
}

/** A source's inputs, with the `probe_value` of each that has no other value. A remote gets none: it would refuse it. */
export function probeInputs(server: CatalogServer, source: Source, origins: InputOrigins): ProbeInputs {
  const { values, missing, secrets } = gatherInputs(server, source, origins);
  const madeUp: string[] = [];
  for (const name of source.type === 'remote' ? [] : inputsNeeded(server, source)) {
    const input = own(server.inputs, name);
    if (input?.probe_value === undefined || input.default !== undefined || own(values, name)) continue;
    values[name] = input.multiple ? input.probe_value.split(delimiter) : [input.probe_value];
    madeUp.push(name);
  }
  return { values, missing: missing.filter((name) => !madeUp.includes(name)), secrets, madeUp };
}

export function requireInputs(server: CatalogServer, { missing }: GatheredInputs): void {
  if (missing.length === 0) return;
  const { message, hint } = missingInputsError(server, missing);
  throw new ProbeFailure('missing-input', message, hint);
}

export function madeUpNotes({ madeUp }: ProbeInputs): string[] {
  return madeUp.length > 0 ? [`it was given the made-up probe_value of ${listOf(madeUp)}`] : [];
}
