import pep440 from '@renovatebot/pep440';
import semver from 'semver';

/** One ecosystem's idea of versions. `compare` and `leadsTo` take only those that it `knows`. */
export interface VersionOrder {
  knows(version: string): boolean;
  compare(a: string, b: string): number;
  /** The release that a pre-release comes before. A stable version has none. */
  leadsTo(version: string): string | undefined;
}

export const SEMVER: VersionOrder = {
  knows: (version) => semver.valid(version, true) !== null,
  compare: (a, b) => semver.compare(a, b, true),
  leadsTo: (version) => (semver.prerelease(version, true) ? semver.coerce(version)?.version : undefined),
};

export const PYTHON: VersionOrder = {
  knows: (version) => Boolean(pep440.valid(version)),
  compare: pep440.compare,
  leadsTo(version) {
    const explained = pep440.explain(version);
    return explained?.is_prerelease ? explained.base_version : undefined;
  },
};

/** Any count of numbers, and for a pre-release a label as in semver. */
interface Numbered {
  numbers: number[];
  label?: string;
}

function numberedOrder(read: (version: string) => Numbered | undefined): VersionOrder {
  const known = (version: string): Numbered => read(version) ?? { numbers: [] };
  const asSemver = ({ label }: Numbered): string => (label === undefined ? '0.0.0' : `0.0.0-${label}`);
  return {
    knows: (version) => read(version) !== undefined,
    compare(first, second) {
      const [a, b] = [known(first), known(second)];
      for (let index = 0; index < Math.max(a.numbers.length, b.numbers.length); index++) {
        const difference = (a.numbers[index] ?? 0) - (b.numbers[index] ?? 0);
        if (difference !== 0) return difference;
      }
      return SEMVER.compare(asSemver(a), asSemver(b));
    },
    leadsTo(version) {
      const { numbers, label } = known(version);
      return label === undefined ? undefined : numbers.join('.');
    },
  };
}

/** To NuGet, 1.0, 1.0.0.0, 1.00.0 and 1.0.0+build are one version, and case does not count. */
export const NUGET = numberedOrder((version) => {
  const [, numbers, label] = /^(\d+(?:\.\d+){0,3})(?:-([\da-z-]+(?:\.[\da-z-]+)*))?(?:\+.*)?$/i.exec(version) ?? [];
  if (numbers === undefined || version.length > MAX_LENGTH) return undefined;
  return { numbers: numbers.split('.').map(Number), label: label?.toLowerCase() };
});

// Far above any real version, and below what the semver library takes.
const MAX_LENGTH = 200;
const TAG =
  /^((?:\D.*?[-_/@])??v?)(\d+(?:\.\d+)*)(?:[-.]?(alpha|beta|rc|preview|pre|(?:a|b|dev)(?=\.?\d))[-.]?(\d*))?([-_+].*)?$/i;
const COMMIT = /^((sha|git|commit)-.*|\d{7}|(?=.*[a-f])[\da-f]{7,})$/;

/** A tag such as server-v1.4.0-rc.1-alpine, whose prefix is "server-v" and whose variant is "-alpine". */
interface Tag extends Numbered {
  prefix: string;
  variant: string;
}

function readTag(text: string): Tag | undefined {
  if (text.length > MAX_LENGTH || COMMIT.test(text)) return undefined;
  const [, prefix = '', numbers, stage, count, variant = ''] = TAG.exec(text) ?? [];
  if (numbers === undefined) return undefined;
  const label = stage && `${stage.toLowerCase()}.${Number(count)}`;
  return { prefix, numbers: numbers.split('.').map(Number), label, variant };
}

function orderOfTags(belongs: (tag: Tag) => boolean): VersionOrder {
  return numberedOrder((text) => {
    const tag = readTag(text);
    return tag && belongs(tag) ? tag : undefined;
  });
}

/**
 * Tags follow no standard, so only those shaped like the pin are its other versions: 1.4-alpine leads to 1.5-alpine, and
 * not to 1.5, 1.5.0-alpine or 20260101. In git, v1.4 does lead to v1.4.1. A tag that is no version has no order.
 */
export function tagsLike(pin: string, kind: 'image' | 'git'): VersionOrder | undefined {
  const shapeOf = ({ prefix, numbers, variant }: Tag): string => {
    const [first = 0] = numbers;
    const dateDigits = first >= 2000 ? String(first).length : 0;
    return [prefix, kind === 'git' ? Math.min(numbers.length, 2) : numbers.length, dateDigits, variant].join(' ');
  };
  const pinned = readTag(pin);
  return pinned && orderOfTags((tag) => shapeOf(tag) === shapeOf(pinned));
}

/** Where there is no pin to go by: plain versions such as v1.4.0, and of those only the ones with the most numbers. */
export function plainTags(tags: readonly string[]): VersionOrder {
  const isPlain = ({ prefix, variant }: Tag): boolean => /^v?$/.test(prefix) && variant === '';
  const precision = ({ numbers }: Tag): number => Math.min(numbers.length, 3);
  const plain = tags.flatMap((text) => readTag(text) ?? []).filter(isPlain);
  const most = plain.reduce((highest, tag) => Math.max(highest, precision(tag)), 0);
  return orderOfTags((tag) => isPlain(tag) && precision(tag) === most);
}
