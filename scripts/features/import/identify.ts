import type { ForeignServer } from '../../formats/adapter.ts';
import { officialIds } from '../../formats/official-id.ts';
import { canonicalImage, canonicalPackage, canonicalRepository } from '../../model/launch/canonical-names.ts';
import { flatArguments } from '../../model/launch/source-values.ts';
import type { Entry, ServerRecord } from '../../model/registry.ts';
import { toServerId } from '../../model/server-id.ts';
import type { Source } from '../../model/types.generated.ts';

/**
 * The id of each listing. An official name keeps the id of the entry that has it. Otherwise it gets its shortest id
 * that no entry has and no other new name wants, so that the order of the input decides nothing.
 */
export function assignIds(
  foreignServers: readonly ForeignServer[],
  servers: readonly ServerRecord[],
  taken: ReadonlySet<string>,
  namespace: string | undefined,
): Map<ForeignServer, string> {
  // An entry with no official name is exported under the registry's namespace, and may come back.
  const byName = new Map(servers.map(({ id, value }) => [value.official_name ?? `${namespace}/${id}`, id]));
  const ids = new Map<ForeignServer, string>();
  let waiting: { listing: ForeignServer; choices: string[] }[] = [];
  for (const listing of foreignServers) {
    const { release, label } = listing;
    const id = release ? byName.get(release.name) : toServerId(label);
    if (id !== undefined) ids.set(listing, id);
    else if (release) waiting.push({ listing, choices: officialIds(release.name) });
  }

  const used = new Set([...taken, ...ids.values()]);
  while (waiting.length > 0) {
    const demand = new Map<string | undefined, number>();
    for (const { choices } of waiting) demand.set(choices[0], (demand.get(choices[0]) ?? 0) + 1);
    const stillWaiting: typeof waiting = [];
    for (const { listing, choices } of waiting) {
      const [id = '', ...longer] = choices;
      const isContested = used.has(id) || demand.get(id) !== 1;
      if (isContested && longer.length > 0) {
        stillWaiting.push({ listing, choices: longer });
      } else {
        ids.set(listing, id);
        used.add(id);
      }
    }
    waiting = stillWaiting;
  }
  return ids;
}

/** One host may serve many servers, so the path counts, but for the parts that name a version or a transport. */
function addressOf(url: string): string {
  const steps = url
    .toLowerCase()
    .replace(/^\w+:\/\/([^/@]*@)?|[?#].*/g, '')
    .split('/');
  return steps.filter((step, index) => index === 0 || !/^(v\d[\d.]*|mcp|sse|http|stream|)$/.test(step)).join('/');
}

/** The addresses and packages among the arguments, which say what a bridge such as mcp-remote leads to. */
function targetsOf(source: Source): string[] {
  return flatArguments('args' in source ? source.args : []).flatMap((word) =>
    /^https?:\/\//.test(word) ? [addressOf(word)] : (/^@[\w.-]+\/[\w.-]+/.exec(word) ?? []),
  );
}

/** What stays the same about a source from one version to the next. */
export function identityOf(source: Source): string {
  switch (source.type) {
    case 'remote':
      return `remote ${addressOf(source.url)}`;
    case 'image':
      return `image ${canonicalImage(source.image)}`;
    case 'mcpb':
      return `mcpb ${source.url.replace(/\d+(\.\d+)+/g, '')}`;
    case 'git':
      return `git ${canonicalRepository(source.repository)}`;
    case 'command': {
      const program = flatArguments(source.args).find((word) => !/^(-.*|\/c|run|exec|dlx|x|tool)$/.test(word));
      return `command ${source.command} ${program?.replace(/(?<=.)@[^/]*$/, '') ?? ''} ${source.cwd ?? ''}`;
    }
    default:
      return `${source.type} ${canonicalPackage(source.type, source.package)}`;
  }
}

function isSameSource(old: Source, source: Source): boolean {
  if (identityOf(old) !== identityOf(source)) return false;
  const [before, after] = [targetsOf(old), targetsOf(source)];
  return before.length === 0 || after.length === 0 || after.some((target) => before.includes(target));
}

/** Whether an entry describes the same server as one that is coming in under its id. */
export function isSameServer(existing: Entry, incoming: Entry, exportedName: string): boolean {
  if (incoming.official_name !== undefined) return incoming.official_name === (existing.official_name ?? exportedName);
  const known = existing.sources ?? [];
  if (!incoming.sources) return known.length === 0 && existing.name === incoming.name;
  const sharesCode = incoming.repository !== undefined && incoming.repository === existing.repository;
  return (
    incoming.sources.some((source) => known.some((old) => isSameSource(old, source))) ||
    (sharesCode && existing.name === incoming.name)
  );
}
