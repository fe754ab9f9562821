import { listOf } from '../core/words.ts';
import type { Place } from '../documents/finding.ts';
import { platformsOf } from '../model/platform.ts';
import { type ServerRecord, serversById } from '../model/registry.ts';
import { isStartable, successorNote } from '../model/selection.ts';
import type { Platform } from '../model/types.generated.ts';
import type { ReportFinding, Rule } from './rule.ts';

type Find = (id: string) => ServerRecord | undefined;

/** Why a server starts nowhere, to follow its id. */
function whyNever({ value: { status, sources }, lost }: ServerRecord): string | undefined {
  if (status === undefined) return undefined;
  if (!isStartable({ status })) return status === 'stub' ? 'is a stub' : 'is archived';
  // With any other status, missing-source has said so.
  return status === 'in_development' && !sources?.length && !lost('sources') ? 'has no source' : undefined;
}

/** None when that is not known. */
function platformsOfServer({ value, lost }: ServerRecord): Platform[] {
  return lost('sources') ? [] : platformsOf(value.sources ?? []);
}

function checkDependencies(server: ServerRecord, find: Find, report: ReportFinding): void {
  const { dependencies } = server.value;
  if (!dependencies || whyNever(server)) return;
  const own = platformsOfServer(server);
  for (const kind of ['required', 'optional'] as const) {
    for (const [index, id] of dependencies[kind]?.entries() ?? []) {
      const dependency = find(id);
      if (!dependency) continue;
      const place = server.at('dependencies', kind, index);
      const reason = whyNever(dependency);
      const offered = platformsOfServer(dependency);
      const lacking = own.filter((platform) => !offered.includes(platform));
      if (reason) {
        const severity = kind === 'required' ? 'error' : 'warning';
        report(place, `${id} ${reason}, so it never starts${successorNote(dependency.value)}`, {
          severity,
          hint: 'remove it, or name its successor',
        });
      } else if (kind === 'required' && offered.length > 0 && lacking.length > 0) {
        report(place, `${id} does not run on ${listOf(lacking, 'or')}, so ${server.id} cannot start there`, {
          severity: lacking.length === own.length ? 'error' : 'warning',
          hint: 'give the sources of both the same "architecture", or make the dependency optional',
        });
      }
    }
  }
}

function systemsOf(server: ServerRecord): string[] {
  return [...new Set(platformsOfServer(server).map((platform) => platform.replace(/-.*/, '')))];
}

/** A profile is taken to be for every operating system that one of its members runs on. */
function checkProfile(
  members: (ServerRecord | undefined)[],
  placeOf: (index: number) => Place,
  report: ReportFinding,
): void {
  const wanted = new Set(members.flatMap((member) => (member && !whyNever(member) ? systemsOf(member) : [])));
  for (const [index, member] of members.entries()) {
    if (!member) continue;
    const reason = whyNever(member);
    const systems = systemsOf(member);
    const lacking = [...wanted].filter((system) => !systems.includes(system));
    if (reason) {
      report(placeOf(index), `${member.id} ${reason}, so it never starts${successorNote(member.value)}`, {
        hint: 'take it out of the profile',
      });
    } else if (systems.length > 0 && lacking.length > 0) {
      report(placeOf(index), `${member.id} does not run on ${listOf(lacking, 'or')}, as the rest of the profile does`, {
        severity: 'warning',
        hint: 'move it to a profile of its own, or give it a source that does',
      });
    }
  }
}

export const unusableServer: Rule = {
  id: 'unusable-server',
  severity: 'error',
  validateOnly: true,
  summary:
    'A dependency or a member of a profile is archived, a stub, or for another platform. A warning for an optional dependency, and where only some platforms lack it.',
  registry({ servers, settings }, report) {
    const byId = serversById(servers);
    const find: Find = (id) => byId.get(id);
    for (const server of servers) checkDependencies(server, find, report);
    if (!settings) return;
    for (const [name, profile] of Object.entries(settings.value.profiles ?? {})) {
      checkProfile(profile.servers.map(find), (index) => settings.at('profiles', name, 'servers', index), report);
    }
  },
};
