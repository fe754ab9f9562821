import type { PackageSource } from '../types.generated.ts';

const MOVING_NAME = /^(latest|main|master|stable|edge|nightly|dev|develop|next|head|trunk)$/i;
const EXACT_SEMVER = /^v?\d+\.\d+\.\d+([-+][\w.+-]+)?$/;
const EXACT_VERSION = /^(==)?v?\d[\w.+!-]*$/;

/** Whether a tag or ref, by its name, stands for something else from day to day. */
export function isMovingName(name: string | undefined): boolean {
  return name === undefined || MOVING_NAME.test(name);
}

export function isPinnedImage({ tag, digest }: { tag?: string; digest?: string }): boolean {
  return digest !== undefined || !isMovingName(tag);
}

export function hasExactVersion({ type, version = '' }: PackageSource): boolean {
  return (type === 'npm' ? EXACT_SEMVER : EXACT_VERSION).test(version);
}
