import { isDeepStrictEqual } from 'node:util';
import { asList, type Path } from '../../core/json.ts';
import type { Place } from '../../documents/finding.ts';
import type { Platform, Source } from '../../model/types.generated.ts';
import type { Translation } from '../adapter.ts';

const SYSTEMS = { linux: 'linux', darwin: 'darwin|macos|osx|mac', windows: 'windows|win32|win64|win' };
const CPUS = { amd64: 'amd64|x86[-_]64|x64|universal2?', arm64: 'arm64|aarch64|universal2?' };

/** The platform that a bundle's file name gives, if it names one system and one CPU, or is universal for macOS. */
export function platformInName(name: string): Platform | Platform[] | undefined {
  const named = (words: Record<string, string>): string[] =>
    Object.keys(words).filter((key) => new RegExp(`(?<![a-z\\d])(${words[key]})(?![a-z\\d])`, 'i').test(name));
  const [[system, ...otherSystems], cpus] = [named(SYSTEMS), named(CPUS)];
  if (system === undefined || otherSystems.length > 0) return undefined;
  const platforms = cpus.map((cpu) => `${system}-${cpu}` as Platform);
  if (platforms.length === 1) return platforms[0];
  return system === 'darwin' && /universal/i.test(name) && platforms.length > 0 ? platforms : undefined;
}

/** The format repeats a package for each platform, where an entry has one source with a list. */
export function withPlatformsJoined(translation: Translation): Translation {
  const { server } = translation;
  const sources: Source[] = [];
  const positions: number[] = [];
  const platformsOf = (source?: Source): readonly Platform[] =>
    source && 'architecture' in source ? asList(source.architecture) : [];
  for (const [position, source] of server.value.sources?.entries() ?? []) {
    const last = sources.at(-1);
    const [earlier, later] = [platformsOf(last), platformsOf(source)];
    const isRepeat =
      earlier.length > 0 &&
      later.length > 0 &&
      !later.some((platform) => earlier.includes(platform)) &&
      isDeepStrictEqual({ ...last, architecture: 0 }, { ...source, architecture: 0 });
    if (isRepeat) {
      sources[sources.length - 1] = { ...source, architecture: [...earlier, ...later] } as Source;
      continue;
    }
    sources.push(source);
    positions.push(position);
  }
  if (sources.length === (server.value.sources ?? []).length) return translation;
  const at = (...path: Path): Place =>
    path[0] === 'sources' && path.length > 1
      ? server.at('sources', positions[Number(path[1])] ?? 0, ...path.slice(2))
      : server.at(...path);
  return { ...translation, server: { ...server, value: { ...server.value, sources }, at } };
}
