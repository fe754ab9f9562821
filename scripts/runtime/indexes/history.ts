import type { VersionOrder } from './version-order.ts';

/** One version, as its index lists it. */
export interface Published {
  version: string;
  /** Milliseconds since 1970, by the index's clock. A date that the publisher sets, as on an image, is not used. */
  date?: number;
  /** Why its publisher advises against it, such as "deprecated: use 2.0". It may quote the index. */
  withdrawn?: string;
  /** It is still listed, but its launcher refuses it. */
  isUninstallable?: boolean;
}

/** Every version of a package, or every tag of an image or repository. */
export interface History {
  versions: Published[];
  order: VersionOrder;
  /** npm's named versions, such as "latest". */
  named?: Record<string, string>;
}

export function dateOf(text: unknown): number | undefined {
  const date = typeof text === 'string' ? Date.parse(text) : Number.NaN;
  return Number.isNaN(date) ? undefined : date;
}

/** "yanked", or with a reason "yanked: it loses data". */
export function withdrawal(word: string, reason: unknown): string {
  return typeof reason === 'string' && reason.trim() !== '' ? `${word}: ${reason.trim()}` : word;
}

export function historyOfTags(tags: Iterable<string>, order: VersionOrder): History {
  return { versions: Array.from(tags, (version) => ({ version })), order };
}

/** The listed version that this one is, however it is spelt. */
export function findVersion({ versions, order }: History, wanted: string): Published | undefined {
  const isSame = ({ version }: Published): boolean =>
    order.knows(wanted) && order.knows(version) && order.compare(version, wanted) === 0;
  return versions.find(({ version }) => version === wanted) ?? versions.find(isSame);
}
