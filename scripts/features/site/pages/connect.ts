import { html } from 'hono/html';
import { LIST_FILE } from '../api/static-files.ts';
import type { SiteData } from '../site-data.ts';
import { layout } from './layout.ts';
import { addressNote, factList, joined, snippet } from './parts.ts';

/** How to use the whole registry from an editor, a terminal or a program. */
export function connectPage(site: SiteData, schemaFiles: readonly string[]): string {
  const { address, api } = site;
  const catalog = `--catalog ${address}/catalog.json`;
  const file = (path: string, text = path) => html`<a href="../${path}">${text}</a>`;
  const copilot = api.sendsCors
    ? html`<p>An owner of your organisation enters this as the MCP registry URL in its Copilot policies. It has to be https.</p>
${snippet('Registry URL', address)}`
    : html`<p>Copilot asks for CORS headers that this site’s host does not send. Whoever runs the site can publish it with <code>--host nginx</code> or <code>--host cloudflare</code>, or use <code>mcp-roster serve</code>.</p>`;
  return layout(
    site,
    { root: '../', title: 'Connect', section: 'Connect' },
    html`<div class="hero"><h1>Connect a client</h1><p>Use the whole list, instead of copying one config at a time.</p></div>
<div class="reading">${addressNote(site)}
<section class="block"><h2>Keep your clients in step</h2><p>With mcp-roster installed, this adds every server to each client that has a config file. Run <code>mcp-roster sync</code> again to follow the list’s changes.</p>
${snippet('Command', `mcp-roster sync ${catalog}`)}</section>
<section class="block"><h2>VS Code</h2><p>Add this to your settings. The Extensions view then lists these servers under <code>@mcp</code>.${!api.searches && ' This host cannot search, so any search there shows them all.'}</p>
${snippet('settings.json', JSON.stringify({ 'chat.mcp.gallery.serviceUrl': address }, null, 2))}</section>
<section class="block"><h2>GitHub Copilot</h2>${copilot}</section>
<section class="block"><h2>Any client, through the gateway</h2><p>With mcp-roster installed, add this one stdio server. The model can then find the remote servers in this list, and turn them on.</p>
${snippet('Command', `mcp-roster gateway ${catalog}`)}</section>
<section class="block"><h2>Files for programs</h2>${factList([
      ['Catalog', html`${file('catalog.json')} holds every server and tool.`],
      ['Remote catalog', html`${file('remote-catalog.json')} holds the servers that need no install.`],
      [
        'Registry API',
        html`${file(api.hasRoutes ? 'v0.1/servers' : LIST_FILE)} lists them in the official registry’s format.`,
      ],
      ['Schemas', joined(schemaFiles.map((path) => file(path, path.replace(/^.*\/|\..*$/g, ''))))],
    ])}</section>
</div>`,
  );
}
