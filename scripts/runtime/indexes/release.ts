import { posix } from 'node:path';
import { RosterError } from '../../core/errors.ts';
import type { PackageSource, Platform } from '../../model/types.generated.ts';

/** What an index has for a source. A fact that the index does not tell is absent. */
export interface Release {
  /** For messages, such as "ledger 1.4.0". */
  label: string;
  /** The file that each executable starts, by name. */
  executables?: Record<string, string>;
  platforms?: Platform[];
  /** As its publisher wrote them, so a value may be of any type. */
  about?: Partial<Record<'description' | 'repository' | 'homepage' | 'license', unknown>>;
}

/** Whether a launcher finds an executable with no `bin`: the one named after the package, or for npx the only one. */
export function startsWithoutBin(source: PackageSource, executables: Record<string, string>): boolean {
  if (source.type === 'npm' && new Set(Object.values(executables)).size === 1) return true;
  return Object.hasOwn(executables, posix.basename(source.package).replace(/\[.*/, ''));
}

/**
 * - `absent`: the index answered, and does not have it.
 * - `refused`: the index wants credentials. Image registries and git hosts say this of what does not exist, too.
 * - `unreachable`: no answer came, or none that an index would give.
 * - `rate-limited`: the index may answer later.
 * - `not-asked`: there is no index that could tell.
 */
export type IndexFailure = 'absent' | 'refused' | 'unreachable' | 'rate-limited' | 'not-asked';

/** Why a source was not found. Its message may quote the index. */
export class IndexFault extends RosterError {
  readonly kind: IndexFailure;

  constructor(kind: IndexFailure, message: string) {
    super(message);
    this.kind = kind;
  }
}

/** Undefined when the index does not have it. Any other fault is thrown. */
export function unlessAbsent<T>(lookup: Promise<T>): Promise<T | undefined> {
  return lookup.catch((error) => {
    if (error instanceof IndexFault && error.kind === 'absent') return undefined;
    throw error;
  });
}

export function failureOfStatus(status: number): IndexFailure {
  if ([404, 410, 451].includes(status)) return 'absent';
  if (status === 401 || status === 403) return 'refused';
  return status === 429 ? 'rate-limited' : 'unreachable';
}

export function noSuchVersion(name: string, version: string | undefined): IndexFault {
  const what = version === undefined ? 'no version' : `no version "${version}"`;
  return new IndexFault('absent', `the index has ${name}, but ${what} of it that can be installed`);
}
