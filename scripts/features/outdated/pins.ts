import type { Path } from '../../core/json.ts';
import { parseImage } from '../../model/launch/image.ts';
import type { CatalogServer, Source } from '../../model/types.generated.ts';
import { type IndexedSource, indexedSource } from '../../runtime/indexes/index.ts';

/** What one source of a server fetches, and in which version. */
export interface Pin {
  /** Its place in the server's `sources`. */
  position: number;
  /** For a command line, the source that it stands for. */
  source: IndexedSource;
  isPrivate: boolean;
  /** A version, a git ref, or an image's tag, digest or both. */
  current: string | null;
  /** The text in the source that ends in `current`. */
  path?: Path;
}

/** A remote, or a program that is already installed, has no pin. */
export function pinsOf(server: CatalogServer): Pin[] {
  return server.sources.flatMap((written, position) => {
    const source = indexedSource(written);
    if (!source) return [];
    const { current = null, path } = versionIn(source);
    const place = written.type === 'command' ? wordIn(written, source, current) : path;
    return [{ position, source, isPrivate: written.private === true, current, path: place }];
  });
}

function versionIn(source: IndexedSource): { current?: string; path: Path } {
  if (source.type === 'git') return { current: source.ref, path: ['ref'] };
  if (source.type !== 'image') return { current: source.version?.replace(/^==(?!=)/, ''), path: ['version'] };
  if (source.build) return { current: source.build.ref, path: ['build', 'ref'] };
  const { tag, digest } = parseImage(source.image) ?? {};
  return { current: [tag, digest].filter(Boolean).join('@') || undefined, path: ['image'] };
}

function wordIn(
  { args = [] }: Extract<Source, { type: 'command' }>,
  source: IndexedSource,
  current: string | null,
): Path | undefined {
  const holdsPin = (word: string): boolean =>
    'package' in source
      ? current !== null && word.includes(source.package) && word.endsWith(current)
      : source.type === 'image' && word === source.image;
  const index = args.findIndex((word) => typeof word === 'string' && holdsPin(word));
  return index === -1 ? undefined : ['args', index];
}

/** A digest or a commit is cut short. */
export function shortVersion(version: string | null): string {
  return version?.replace(/\b([0-9a-f]{12})[0-9a-f]{28,}$/, '$1') ?? '-';
}
