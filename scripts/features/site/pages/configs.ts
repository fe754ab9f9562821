import { html } from 'hono/html';
import type { Client } from '../../../clients/client.ts';
import { shownPaths } from '../../../clients/common.ts';
import { type PlannedServer, planServer } from '../../../clients/configure.ts';
import { CLIENTS, renderConfig } from '../../../clients/index.ts';
import { isPlainRemote } from '../../../clients/windows.ts';
import { RosterError } from '../../../core/errors.ts';
import { portableLauncher } from '../../../model/launch/this-tool.ts';
import { fitsPlatform, isWindows, PLATFORMS } from '../../../model/platform.ts';
import { findServer, withDependencies } from '../../../model/selection.ts';
import type { CatalogServer, Platform } from '../../../model/types.generated.ts';
import { PLATFORM_LABELS } from '../shared/labels.ts';
import type { Markup } from '../shared/markup.ts';
import type { SiteData } from '../site-data.ts';
import { addressNote, snippet } from './parts.ts';

// Without a bound, a long chain of dependencies would put most of the catalog on every page.
const MAX_SERVERS_IN_CONFIG = 10;

const WINDOWS_FILES = new Map(CLIENTS.map((client) => [client, shownPaths(client, 'win32')[0]]));

const TABS = html`<div class="needs-script"><div role="tablist" aria-label="Client">${CLIENTS.map(
  ({ id, name }) => html`<button type="button" role="tab" id="tab-${id}" aria-controls="config-${id}">${name}</button>`,
)}</div></div>`;

type Config = ReturnType<typeof renderConfig> | RosterError;

/** Every client's config for a server that has a source. A script turns them into tabs. */
export function configs(server: CatalogServer, site: SiteData): Markup {
  const { sources } = server;
  // Never the platform of the machine that builds the site.
  const fitting = (Object.keys(PLATFORM_LABELS) as Platform[]).filter((candidate) =>
    sources.some((source) => fitsPlatform(source, candidate)),
  );
  const platform = fitting[0] as Platform;
  const windows = fitting.find(isWindows);
  const isPortable = PLATFORMS.every((other) => sources[0] && fitsPlatform(sources[0], other));
  const launcher = portableLauncher(`${site.address}/catalog.json`);
  const { locator } = launcher;
  const isAlone = requiresTooMany(server, site);

  const members = (): CatalogServer[] => (isAlone ? [server] : withDependencies(site.catalog, [server]));
  const plans = new Map<Platform, PlannedServer[]>();
  const configFor = (client: Client, target: Platform): Config => {
    try {
      const planned =
        plans.get(target) ??
        members().map((one) => planServer(one, { platform: target, launcher, catalog: site.catalog }));
      plans.set(target, planned);
      return renderConfig(client, planned);
    } catch (error) {
      if (error instanceof RosterError) return error;
      throw error;
    }
  };
  const isRemoteAlone = !server.dependencies && isPlainRemote(server);
  const onWindows = (client: Client, first: Config): Markup | undefined => {
    if (!windows || windows === platform) return undefined;
    const isDirectRemote = isRemoteAlone && !(first instanceof RosterError) && !first.usesLauncher;
    const other = isDirectRemote && !client.expandsOnWindows ? first : configFor(client, windows);
    const file = WINDOWS_FILES.get(client);
    if (other === first && file === client.file) return undefined;
    const markup = shown(other, file);
    if (String(markup) === String(shown(first, client.file))) return undefined;
    return html`<details class="windows"><summary>On Windows</summary>${markup}</details>`;
  };
  const config = (client: Client): Markup => {
    const first = configFor(client, platform);
    const file = isWindows(platform) ? WINDOWS_FILES.get(client) : client.file;
    const command = `mcp-roster config ${server.id} --client ${client.id} --write ${locator.join(' ')}`;
    return html`${shown(first, file)}${onWindows(client, first)}${snippet('Or let mcp-roster write it, for any platform', command)}`;
  };
  return html`<p class="muted">Written for ${isPortable ? 'macOS and Linux' : PLATFORM_LABELS[platform]}${sources.length > 1 && ', from the first source that fits'}.${windows && windows !== platform && ' Where Windows needs another config, it follows.'}${isAlone && ' It leaves out the many servers that this one requires.'}</p>
${addressNote(site)}
${TABS}${CLIENTS.map(
  (client) =>
    html`\n<div class="config" id="config-${client.id}"><h3 class="client-name">${client.name}</h3>${config(client)}</div>`,
)}
${snippet('Or keep your clients in step with the whole list', `mcp-roster sync ${locator.join(' ')}`)}`;
}

function shown(config: Config, file: string | undefined): Markup {
  if (config instanceof RosterError) {
    return html`<p>There is no config to copy: ${config.message}${config.hint && `; ${config.hint}`}.</p>`;
  }
  const { text, notices } = config;
  return html`${snippet(html`Merge into <code>${file}</code>`, text)}${notices.length > 0 && html`<ul class="notices">${notices.map((notice) => html`<li>${notice}.</li>`)}</ul>`}`;
}

function requiresTooMany(server: CatalogServer, { catalog }: SiteData): boolean {
  const reached = new Set<CatalogServer | undefined>([server]);
  for (const next of reached) {
    for (const id of next?.dependencies?.required ?? []) reached.add(findServer(catalog, id));
    if (reached.size > MAX_SERVERS_IN_CONFIG) return true;
  }
  return false;
}
