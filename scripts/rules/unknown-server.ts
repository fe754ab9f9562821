import { suggester } from '../core/suggest.ts';
import type { Place } from '../documents/finding.ts';
import type { Rule } from './rule.ts';

export const unknownServer: Rule = {
  id: 'unknown-server',
  severity: 'error',
  mandatory: true,
  summary:
    'A profile, a dependency or a hold names a server that is not in the registry. An optional dependency or a hold only warns.',
  registry({ servers, settings, unreadIds, hasUnreadIds, files }, report) {
    if (hasUnreadIds) return;
    const ids = new Set(unreadIds);
    for (const { id, value } of servers) for (const name of [id, ...(value.replaces ?? [])]) ids.add(name);
    const suggest = suggester(ids);
    const check = (list: string[] | undefined, placeOf: (index: number) => Place, isNeeded = true): void => {
      for (const [index, id] of list?.entries() ?? []) {
        if (ids.has(id)) continue;
        // A single file may rely on servers that are defined elsewhere.
        const severity = isNeeded && files ? 'error' : 'warning';
        report(placeOf(index), `there is no server "${id}"`, { severity, hint: suggest(id) });
      }
    };
    for (const { value, at } of servers) {
      check(value.dependencies?.required, (index) => at('dependencies', 'required', index));
      check(value.dependencies?.optional, (index) => at('dependencies', 'optional', index), false);
    }
    if (!settings) return;
    for (const [name, profile] of Object.entries(settings.value.profiles ?? {})) {
      check(profile.servers, (index) => settings.at('profiles', name, 'servers', index));
    }
    for (const id of Object.keys(settings.value.updates?.hold ?? {})) {
      check([id], () => settings.at('updates', 'hold', id), false);
    }
  },
};
