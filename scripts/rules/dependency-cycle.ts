import type { ServerRecord } from '../model/registry.ts';
import type { Rule } from './rule.ts';

const LONGEST_SHOWN = 10;

export const dependencyCycle: Rule = {
  id: 'dependency-cycle',
  severity: 'error',
  mandatory: true,
  summary: 'Servers require each other in a circle, so none of them can start first.',
  registry({ servers }, report) {
    const dependents = servers.filter((server) => server.value.dependencies?.required);
    const byId = new Map(
      dependents.flatMap((server) => [server.id, ...(server.value.replaces ?? [])].map((id) => [id, server] as const)),
    );
    const finished = new Set<ServerRecord>();
    // An explicit stack, since a chain can be as long as the registry.
    for (const start of dependents.filter((server) => !finished.has(server))) {
      const trail = [{ server: start, next: 0 }];
      const depths = new Map([[start, 0]]);
      for (let step = trail.at(-1); step && !finished.has(start); step = trail.at(-1)) {
        const index = step.next++;
        const id = step.server.value.dependencies?.required?.[index];
        if (id === undefined) {
          finished.add(step.server);
          trail.pop();
          continue;
        }
        const dependency = byId.get(id);
        if (!dependency || finished.has(dependency)) continue;
        const depth = depths.get(dependency);
        if (depth === undefined) {
          depths.set(dependency, trail.length);
          trail.push({ server: dependency, next: 0 });
          continue;
        }
        const names = trail.slice(depth, depth + LONGEST_SHOWN).map(({ server }) => server.id);
        const circle = [...names, ...(trail.length - depth > LONGEST_SHOWN ? ['…'] : []), dependency.id].join(' → ');
        report(step.server.at('dependencies', 'required', index), `these servers require each other: ${circle}`, {
          hint: 'make one of the dependencies optional',
        });
      }
    }
  },
};
