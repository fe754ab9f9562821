import { RosterError } from '../core/errors.ts';
import { asList } from '../core/json.ts';
import { listOf } from '../core/words.ts';
import type { Platform, Source } from './types.generated.ts';

export const PLATFORMS: readonly Platform[] = [
  'linux-amd64',
  'linux-arm64',
  'darwin-amd64',
  'darwin-arm64',
  'windows-amd64',
  'windows-arm64',
];

/** This machine, in the registry's words. One that is not among `PLATFORMS` fits only sources that name none. */
export function currentPlatform(): Platform {
  const os = process.platform === 'win32' ? 'windows' : process.platform;
  return `${os}-${process.arch === 'x64' ? 'amd64' : process.arch}` as Platform;
}

export function isWindows(platform: Platform): boolean {
  return platform.startsWith('windows');
}

export function fitsPlatform(source: Source, platform: Platform): boolean {
  if (source.type === 'remote' || source.architecture === undefined) return true;
  const named = asList(source.architecture);
  // macOS and Windows run Linux containers, so only an image's CPU matters.
  if (source.type === 'image') return named.some((name) => name.split('-')[1] === platform.split('-')[1]);
  return named.includes(platform);
}

/** The platforms on which at least one of these sources fits. */
export function platformsOf(sources: readonly Source[]): Platform[] {
  return PLATFORMS.filter((platform) => sources.some((source) => fitsPlatform(source, platform)));
}

export interface SourceChoice {
  /** The default is this machine. */
  platform?: Platform;
  /** Consider only sources of this type. */
  type?: Source['type'];
}

/** The first source that fits. Throws a `RosterError` that says what the server does offer. */
export function chooseSource(server: { id: string; sources: readonly Source[] }, choice: SourceChoice = {}): Source {
  const { platform = currentPlatform(), type } = choice;
  if (server.sources.length === 0) throw new RosterError(`${server.id} has no source to start from`);
  const candidates = server.sources.filter((source) => type === undefined || source.type === type);
  const chosen = candidates.find((source) => fitsPlatform(source, platform));
  if (chosen) return chosen;
  if (candidates.length === 0) {
    const types = new Set(server.sources.map((source) => source.type));
    throw new RosterError(`${server.id} has no ${type} source; it has ${listOf(types)}`);
  }
  const what = type === undefined ? 'source' : `${type} source`;
  throw new RosterError(`${server.id} has no ${what} for ${platform}; it runs on ${listOf(platformsOf(candidates))}`);
}
