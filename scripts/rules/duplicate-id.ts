import type { Place } from '../documents/finding.ts';
import { toolsOf } from '../model/tools.ts';
import type { Rule } from './rule.ts';

export const duplicateId: Rule = {
  id: 'duplicate-id',
  severity: 'error',
  mandatory: true,
  summary: 'Two servers, tools or domains have one id, or two servers have one `path`, `official_name` or former id.',
  registry(registry, report) {
    const claims = (
      describe: (name: string) => string,
    ): ((name: string | undefined, place: () => Place) => boolean) => {
      const first = new Map<string, () => Place>();
      return (name, place) => {
        if (!name) return true;
        const earlier = first.get(name);
        if (earlier) report(place(), describe(name), { related: earlier(), hint: 'rename or remove one of them' });
        else first.set(name, place);
        return !earlier;
      };
    };
    const { servers, taxonomy } = registry;

    const domain = claims((id) => `the domain "${id}" is defined twice`);
    if (taxonomy)
      for (const [index, { id }] of taxonomy.value.domains?.entries() ?? [])
        domain(id, () => taxonomy.at('domains', index, 'id'));

    const serverId = claims((id) => `the server id "${id}" is used twice`);
    const path = claims((name) => `two servers have the path "${name}"`);
    const officialName = claims((name) => `two servers have the official name "${name}"`);
    const repeated = new Set(servers.filter((server) => !serverId(server.id, () => server.idPlace)));
    for (const server of servers.filter((candidate) => !repeated.has(candidate))) {
      for (const [index, id] of server.value.replaces?.entries() ?? [])
        serverId(id, () => server.at('replaces', index));
      path(server.value.path, () => server.at('path'));
      officialName(server.value.official_name, () => server.at('official_name'));
    }

    const toolId = claims((id) => `the tool id "${id}" is used twice`);
    for (const tool of toolsOf(registry))
      if (!tool.server || !repeated.has(tool.server)) toolId(tool.id, () => tool.idPlace);
  },
};
