import type { Advice, Place } from '../documents/finding.ts';
import { normalPath, type RegistryFiles } from '../model/registry.ts';
import type { Status } from '../model/types.generated.ts';
import type { ReportFinding, Rule } from './rule.ts';

interface PathUse {
  path: string;
  place: Place;
  status: Status | undefined;
  mustBeFile?: boolean;
}

const ADDRESS = /^[a-z+]+:\/\//i;
const ABSOLUTE = /^([/\\~]|[a-z]:[/\\])/i;

/** For what is no path from the registry's root at all. */
function adviceOnForm({ path, place, mustBeFile }: PathUse, files: RegistryFiles): Advice | undefined {
  if (ADDRESS.test(path)) {
    if (mustBeFile)
      return { hint: 'this is a file in the registry: save the schema under schemas/, and give that path' };
    const field = place.path.at(-1) === 'path' ? 'repository' : 'external_source';
    return { hint: `this is a folder in the registry, such as servers/NAME; an address goes in "${field}"` };
  }
  if (!ABSOLUTE.test(path)) return undefined;
  const tail = /.*\/((?:registry\/servers|(?<!registry\/)servers|schemas)\/.+)/.exec(path.replaceAll('\\', '/'))?.[1];
  if (tail === undefined) return { hint: "write it from the registry's root, as in servers/NAME" };
  const exists = ['file', 'folder'].includes(files.inspect(tail).kind);
  return { hint: `write it from the registry's root: ${tail}`, fix: exists ? { value: tail } : undefined };
}

function check(use: PathUse, files: RegistryFiles, report: ReportFinding): void {
  const { path, place, status, mustBeFile } = use;
  const state = files.inspect(path);
  const advice = adviceOnForm(use, files);
  if (state.kind === 'outside') {
    report(place, `"${path}" leaves the registry`, advice ?? { hint: 'use a path inside it, relative to its root' });
  } else if (state.kind === 'backslash') {
    report(
      place,
      `"${path}" has a backslash`,
      advice ?? { hint: 'use "/"', fix: { value: path.replaceAll('\\', '/') } },
    );
  } else if (state.kind === 'wrong-case') {
    report(place, `"${path}" differs in letter case from "${state.actual}"`, {
      hint: 'Linux tells them apart',
      fix: { value: state.actual },
    });
  } else if (state.kind === 'missing') {
    const severity = status === 'stub' || status === 'in_development' ? 'warning' : 'error';
    report(place, `"${path}" does not exist`, { severity, hint: 'paths start from the registry root', ...advice });
  } else if (mustBeFile && state.kind === 'folder') {
    report(place, `"${path}" is a folder, not a schema file`);
  }
}

export const badPath: Rule = {
  id: 'bad-path',
  severity: 'error',
  mandatory: true,
  summary:
    'A path is missing, leaves the registry, or differs in letter case from the file. A missing one is a warning for `stub` and `in_development`.',
  server({ server }, report, { files }) {
    const { path, status } = server.value;
    if (path === undefined || !files) return;
    const place = server.at('path');
    if (/^servers[/\\]/i.test(normalPath(path))) check({ path, place, status }, files, report);
    else
      report(place, `"${path}" is not under servers/`, {
        hint: "that is where a registry keeps its own servers' code",
        ...adviceOnForm({ path, place, status }, files),
      });
  },
  source({ value, at }, report, { files }) {
    const directory = value.type === 'image' ? value.build?.directory : undefined;
    if (directory !== undefined && files?.inspect(directory).kind === 'outside') {
      report(at('build', 'directory'), `the build directory "${directory}" leaves the registry`);
    }
  },
  tool({ declared, server }, report, { files }) {
    if (!declared || !files) return;
    const status = declared.value.status ?? server?.value.status;
    for (const field of ['mcp_server_path', 'input_schema', 'output_schema']) {
      const path = (declared.value as Record<string, unknown>)[field];
      if (typeof path !== 'string') continue;
      check({ path, place: declared.at(field), status, mustBeFile: field !== 'mcp_server_path' }, files, report);
    }
  },
};
