import { own } from '../../core/json.ts';
import { countOf } from '../../core/words.ts';
import { isStartable, selectServers } from '../../model/selection.ts';
import type { Catalog, CatalogServer, Settings } from '../../model/types.generated.ts';
import type { Lookups } from '../../runtime/indexes/lookups.ts';
import { IndexFault } from '../../runtime/indexes/release.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { compareRevision } from './compare-git.ts';
import { compareImage } from './compare-image.ts';
import { comparePackage } from './compare-package.ts';
import { type Pin, pinsOf } from './pins.ts';
import type { Standing } from './standing.ts';

export interface Surveyed {
  server: CatalogServer;
  pins: (Pin & Standing)[];
}

/** The named servers, or else all that are in use and have a pin. */
export function serversToSurvey(catalog: Catalog, ids: readonly string[], terminal: Terminal): CatalogServer[] {
  if (ids.length > 0) return selectServers(catalog, ids);
  const pinned = catalog.servers.filter((server) => pinsOf(server).length > 0);
  const inUse = pinned.filter(isStartable);
  const left = pinned.length - inUse.length;
  if (left > 0) terminal.notice(`Left out ${countOf(left, 'stub or archived server')}; name one to include it.`);
  return inUse;
}

/** Why a server's pins are to stay, if they are. */
function holdOn(server: CatalogServer, settings: Settings | undefined): string | undefined {
  const holds = [server.id, ...(server.replaces ?? [])].map((id) => own(settings?.updates?.hold, id));
  return holds.find(Boolean);
}

/** Finds the standing of every pin, side by side. */
export async function survey(
  servers: readonly CatalogServer[],
  settings: Settings | undefined,
  standingOf: (pin: Pin) => Promise<Standing>,
  terminal: Terminal,
): Promise<Surveyed[]> {
  let done = 0;
  const surveyOne = async (server: CatalogServer): Promise<Surveyed> => {
    const hold = holdOn(server, settings);
    const pins = await Promise.all(
      pinsOf(server).map(async (pin) => {
        const standing = excusePrivate(pin, await standingOf(pin).catch(standingOfFault));
        return { ...pin, ...(hold === undefined ? standing : held(standing, hold)) };
      }),
    );
    terminal.progress(`${++done}/${servers.length} looked up`);
    return { server, pins };
  };
  terminal.progress(`0/${servers.length} looked up`);
  return Promise.all(servers.map(surveyOne)).finally(() => terminal.progress(''));
}

export async function compare({ source, current }: Pin, lookups: Lookups, minAgeDays: number): Promise<Standing> {
  switch (source.type) {
    case 'git':
      return compareRevision(source, lookups, minAgeDays);
    case 'image':
      return source.build
        ? compareRevision(source.build, lookups, minAgeDays)
        : compareImage(source.image, lookups, minAgeDays);
    case 'mcpb':
      await lookups.bundle(source.url);
      return { verdict: 'unknown', notes: ['the bundle is still there, but no index lists its versions'] };
    default:
      return comparePackage(source, current ?? '', lookups, minAgeDays);
  }
}

function standingOfFault(error: unknown): Standing {
  if (!(error instanceof IndexFault)) throw error;
  const { kind, message } = error;
  if (kind === 'absent') return { verdict: 'gone', notes: [message] };
  const reason = {
    refused: 'its index wants credentials',
    unreachable: 'its index did not answer',
    'rate-limited': 'its index limits our rate',
    'not-asked': 'no index was asked',
  }[kind];
  return { verdict: 'unknown', notes: [`${reason}: ${message}`], isUnanswered: kind !== 'not-asked' };
}

/** An index hides a private package by saying that there is none. */
function excusePrivate({ isPrivate }: Pin, standing: Standing): Standing {
  if (!isPrivate || !(standing.verdict === 'gone' || standing.isUnanswered)) return standing;
  return { verdict: 'unknown', notes: ['it is private, and out of reach from here', ...standing.notes] };
}

/** A hold stops a move, but never hides that a version was withdrawn. */
function held({ verdict, next, newest, notes, isUnanswered }: Standing, reason: string): Standing {
  if (verdict === 'current') return { verdict, notes };
  const isHeld = verdict === 'outdated' || verdict === 'waiting';
  return {
    verdict: isHeld ? 'held' : verdict,
    newest: next ?? newest,
    notes: isHeld ? [reason] : [...notes, `held: ${reason}`],
    isUnanswered,
  };
}
