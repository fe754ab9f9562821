import { RosterError } from '../core/errors.ts';
import { countOf } from '../core/words.ts';
import type { Diagnostic } from './diagnostic.ts';

/** Thrown where a catalog or generated files are asked of input that has errors. */
export class ValidationError extends RosterError {
  override name = 'ValidationError';
  readonly diagnostics: Diagnostic[];

  constructor(subject: string, diagnostics: Diagnostic[]) {
    const errors = diagnostics.filter(({ severity }) => severity === 'error');
    super(`${subject} has ${countOf(errors.length, 'error')}`);
    this.diagnostics = errors;
  }
}
