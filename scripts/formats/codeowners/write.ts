import { UsageError } from '../../core/errors.ts';
import { groupBy } from '../../core/groups.ts';
import { toolsOfServer } from '../../model/tool-gate.ts';
import type { CatalogServer } from '../../model/types.generated.ts';
import type { Loss } from '../adapter.ts';
import { type ExportJob, type ExportOutput, outputPath } from '../export-job.ts';

// GitHub skips a whole line for one owner of another form, and a line break would start a rule of the entry's choosing.
const OWNER = /^(@[A-Za-z0-9][\w-]*(\/[\w.-]+)?|[\w.+-]+@[\w-]+(\.[\w-]+)+)$/;

/** The last line that matches wins, and any one of its owners may approve. So a restricted server names only its reviewers. */
export function exportCodeowners(job: ExportJob): ExportOutput {
  const { catalog, checkout, toolsFile } = job;
  if (!checkout)
    throw new UsageError('a catalog does not hold "reviewers"', 'run this in the registry, without --catalog');
  if (job.isSelection) throw new UsageError('CODEOWNERS covers every server', 'give no ids and no --profile');
  const losses: Loss[] = [];
  const usable = (id: string, owners: readonly string[] = []): string[] => {
    for (const owner of owners.filter((text) => !OWNER.test(text))) {
      losses.push({ id, message: `"${owner}" is left out, because it is no @user, @org/team or e-mail address` });
    }
    return owners.filter((text) => OWNER.test(text));
  };
  const everyone = usable('reviewers', checkout.reviewers?.default);
  const restricted = usable('reviewers', checkout.reviewers?.restricted);
  const strictest = restricted.length > 0 ? restricted : everyone;
  const prefix = checkout.prefix();
  const line = (path: string, owners: readonly string[]): string => [`/${escaped(prefix + path)}`, ...owners].join(' ');
  const owned = (path: string, owners: readonly string[]): string[] => (owners.length > 0 ? [line(path, owners)] : []);

  const isRestricted = (server: CatalogServer): boolean =>
    [server, ...toolsOfServer(catalog, server.id)].some(({ safety_level: level }) => level === 'restricted');
  const ownersOf = (server: CatalogServer): string[] => {
    if (isRestricted(server) && restricted.length === 0)
      losses.push({ id: server.id, message: 'it is restricted, and "reviewers.restricted" names nobody' });
    return isRestricted(server) && strictest.length > 0 ? strictest : usable(server.id, server.owners);
  };
  const servers = job.servers.flatMap((server) => {
    const owners = ownersOf(server);
    if (owners.length === 0 && everyone.length === 0) losses.push({ id: server.id, message: 'nobody reviews it' });
    return checkout.foldersOf(server).flatMap((folder) => owned(`${folder}/`, owners));
  });
  // Whoever may approve a shared file may change every server in it.
  const byFile = groupBy(catalog.servers, (server) => server.defined_in ?? '');
  const sharedFiles = [...byFile].filter(([path, [first]]) => first && !checkout.foldersOf(first).includes(path));
  const shared = sharedFiles.flatMap(([path, group]) => owned(path, group.some(isRestricted) ? strictest : []));
  const hasRestrictedTool = catalog.tools.some(
    (tool) => tool.safety_level === 'restricted' && checkout.isInToolsFile(tool),
  );

  const sections: [string, string[]][] = [
    [
      'Whatever has no other owner',
      everyone.length === 0 ? [] : [prefix ? line('', everyone) : `* ${everyone.join(' ')}`],
    ],
    [
      'Every change touches these, and CI checks them',
      everyone.length === 0 ? [] : [line('generated/', []), line('.changeset/*.md', [])],
    ],
    ['Servers', [...servers, ...shared, ...owned(toolsFile, hasRestrictedTool ? strictest : [])]],
    [
      'The settings, and what enforces them',
      strictest.length === 0
        ? []
        : [...checkout.settingsFiles.map((file) => line(file, strictest)), `/.github/ ${strictest.join(' ')}`],
    ],
  ];
  const blocks = sections
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => [`# ${title}`, ...lines].join('\n'));
  const text = `${['# Written by `mcp-roster export --to codeowners`. Do not edit.', ...blocks].join('\n\n')}\n`;
  return {
    documents: new Map([[outputPath(job.out, 'CODEOWNERS'), text]]),
    count: job.servers.length,
    leftOut: [],
    losses,
  };
}

function escaped(path: string): string {
  return path.replace(/[^\w./*-]/gu, (character) =>
    /[\r\n[\]]/.test(character) ? '?' : character.replace(/[ \t#?\\]/, '\\$&'),
  );
}
