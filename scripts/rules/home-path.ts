import { accessOf } from '../model/launch/container-access.ts';
import type { Rule } from './rule.ts';

const HOME =
  /(?:^|[\s=:,;]|file:\/\/)((?:\/home|\/Users|[A-Za-z]:[\\/]+[Uu]sers)[\\/]+(?!(?:Shared|Public|linuxbrew)\b)[^\\/\s$:,;]+)/;

export const homePath: Rule = {
  id: 'home-path',
  severity: 'warning',
  validateOnly: true,
  summary: "A path is in one person's home folder, which no one else has. Paths inside a container do not count.",
  launch({ value, values, invocation }, report) {
    if (value.type === 'remote') return;
    const isContainer = value.type === 'image' || invocation?.launcher === 'image';
    const ownValues = isContainer ? values.filter(({ path }) => path[0] === 'command' || path[0] === 'cwd') : values;
    const mounts = isContainer ? accessOf(value, invocation).map(({ path, host = '' }) => ({ path, text: host })) : [];
    for (const { path, text } of [...ownValues, ...mounts]) {
      const [, home] = HOME.exec(text) ?? [];
      if (home === undefined) continue;
      const takesTilde = path[0] === 'command' || path[0] === 'cwd' || path[0] === 'volumes';
      report(path, `${home} is one person's home folder`, {
        hint: `${takesTilde ? 'write ~ for it, or ' : ''}let users supply the path, as an input with no default`,
      });
    }
  },
};
