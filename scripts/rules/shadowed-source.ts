import { platformsOf } from '../model/platform.ts';
import type { Rule } from './rule.ts';

export const shadowedSource: Rule = {
  id: 'shadowed-source',
  severity: 'warning',
  summary: 'Earlier sources of the same type cover every platform of this one, so nothing can choose it.',
  server({ server, sources }, report) {
    if (sources.length < 2 || server.lost('sources')) return;
    const covered = new Set<string>();
    for (const { value, at } of sources) {
      if (sources.every((other) => other.value === value || other.value.type !== value.type)) continue;
      const slots = platformsOf([value]).map((platform) => `${value.type} ${platform}`);
      if (slots.every((slot) => covered.has(slot))) {
        const advice = value.type === 'remote' ? 'make it an entry of its own' : 'give each an "architecture"';
        report(at('type'), `an earlier ${value.type} source always wins over this one`, {
          hint: `${advice}, or remove one`,
        });
      }
      for (const slot of slots) covered.add(slot);
    }
  },
};
