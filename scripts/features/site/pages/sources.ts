import { html } from 'hono/html';
import { containerAccess } from '../../../model/launch/container-access.ts';
import { inputsUsedBy } from '../../../model/launch/source-values.ts';
import { PLATFORMS, platformsOf } from '../../../model/platform.ts';
import type { CatalogServer, Source } from '../../../model/types.generated.ts';
import { PLATFORM_LABELS, SOURCE_LABELS } from '../shared/labels.ts';
import type { Markup } from '../shared/markup.ts';
import { codeList, type Fact, factList, webLink } from './parts.ts';

const RUNS: Record<Source['type'], string> = {
  remote: 'On another machine, with nothing to install',
  npm: 'On your machine, with npx (Node.js)',
  pypi: 'On your machine, with uvx (uv)',
  nuget: 'On your machine, with dnx (.NET)',
  cargo: 'On your machine, built by cargo (Rust)',
  image: 'On your machine, in Docker',
  mcpb: 'On your machine, from a download that is checked first',
  git: 'On your machine, from a clone',
  command: 'On your machine, where the command must be installed',
};

/** The ways to reach a server, in order of preference. */
export function sources(server: CatalogServer): Markup {
  if (server.sources.length === 0) return html`<p class="muted">Nowhere yet: the entry has no source.</p>`;
  return html`<ol class="sources">${server.sources.map(sourceCard)}</ol>`;
}

function sourceCard(source: Source): Markup {
  const platforms = platformsOf([source]).map((platform) => PLATFORM_LABELS[platform]);
  const access = containerAccess(source);
  const granted = (kind: string): string[] => access.filter((item) => item.kind === kind).map((item) => item.text);
  const [target, ...details] = identify(source);
  return html`
<li class="panel"><h3><span class="badge">${SOURCE_LABELS[source.type]}</span> <code>${target}</code></h3>${factList([
    ['Runs', RUNS[source.type]],
    ['Platforms', platforms.length < PLATFORMS.length ? platforms.join(' · ') : 'macOS, Linux and Windows'],
    ['Transport', source.transport !== 'stdio' && source.transport],
    ...details,
    ['Uses', codeList(inputsUsedBy(source))],
    ['Mounts', codeList(granted('mount'))],
    ['Privileges', granted('privilege').join(', ')],
  ])}</li>`;
}

/** What a source starts or contacts, and the facts that pin it down. */
function identify(source: Source): [target: string, ...details: Fact[]] {
  switch (source.type) {
    case 'remote':
      return [source.url];
    case 'image':
      return [
        source.image,
        ['Built from', source.build && webLink(source.build.repository)],
        ['Ref', source.build?.ref],
      ];
    case 'mcpb':
      return [source.url, ['Version', source.version], ['SHA-256', codeList([source.sha256])]];
    case 'git':
      return [source.repository, ['Ref', source.ref ?? 'Not pinned']];
    case 'command':
      return [source.command];
    default:
      return [source.package, ['Version', source.version ?? 'Not pinned'], ['Index', source.index]];
  }
}
