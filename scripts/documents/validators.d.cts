// The types of "#validators", which the build writes: see scripts/dev/format-validators.ts.
import type { ValidateFunction } from 'ajv';
import type { Outline } from './outline.ts';

export function load(name: string): ValidateFunction;
/** Says only whether a value fits a format's schema, and is far quicker to load. */
export function fits(name: string): (value: unknown) => boolean;
/** Undefined for a format that people do not write by hand. */
export function outline(name: string): Outline | undefined;
