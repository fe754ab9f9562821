// The types of "#validators", which the build writes: see scripts/dev/format-validators.ts.
import type { ValidateFunction } from 'ajv';

export function load(name: string): ValidateFunction;
