import { RosterError } from '../../core/errors.ts';
import { type Path, valueAt } from '../../core/json.ts';
import { formatImage, parseImage } from '../../model/launch/image.ts';
import type { CatalogServer } from '../../model/types.generated.ts';
import { pinsOf } from '../outdated/index.ts';
import { withVersion } from './wanted.ts';

/** One pin's step. */
export interface Move {
  /** Its source's place in the server's `sources`. */
  position: number;
  from: string | null;
  to: string;
}

/** A text of an entry, and what is to stand in its place. */
export interface Replacement {
  path: Path;
  before: string;
  after: string;
}

/** Every text that these moves change: each pin, and what is named after it. */
export function replacementsFor(server: CatalogServer, moves: readonly Move[]): Replacement[] {
  const pins = pinsOf(server);
  const replacements = moves.flatMap(({ position, from, to }): Replacement[] => {
    const pin = pins.find((each) => each.position === position);
    if (pin?.current !== from) throw new RosterError('its entry was changed in the meantime');
    const path = pin.path && ['sources', position, ...pin.path];
    const before = path && valueAt(server, path);
    if (!path || typeof before !== 'string')
      throw new RosterError('its source names no version', `write ${to} in by hand`);

    const { source } = pin;
    const image = source.type === 'image' ? parseImage(source.image) : undefined;
    const isBuilt = source.type === 'image' && source.build !== undefined;
    if (image && !isBuilt) return [{ path, before, after: withVersion(image.name, to) }];
    const moved = { path, before, after: before.slice(0, before.length - (from ?? '').length) + to };
    const tag = image?.tag && from && localTag(image.tag, from, to);
    if (!image || !tag) return [moved];
    return [
      moved,
      { path: ['sources', position, 'image'], before: formatImage(image), after: formatImage({ ...image, tag }) },
    ];
  });
  const followed = moves.find(({ from }) => from !== null && from === server.version);
  if (!followed?.from) return replacements;
  return [...replacements, { path: ['version'], before: followed.from, after: followed.to }];
}

/** A built image is often tagged with its ref, or with the start of its commit. */
function localTag(tag: string, from: string, to: string): string | undefined {
  if (!/^\w[\w.-]*$/.test(to)) return undefined;
  if (tag === from) return to;
  if (tag.length < 7 || !from.startsWith(tag)) return undefined;
  return /^[0-9a-f]+$/.test(to) ? to.slice(0, tag.length) : to;
}
