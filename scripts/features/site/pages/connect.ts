import { html } from 'hono/html';
import type { SiteData } from '../site-data.ts';
import { layout } from './layout.ts';
import { addressNote, factList, joined, snippet } from './parts.ts';

/** How to use the whole registry from an editor, a terminal or a program. */
export function connectPage(site: SiteData, schemaFiles: readonly string[]): string {
  const { address } = site;
  const catalog = `--catalog ${address}/catalog.json`;
  const file = (path: string, text = path) => html`<a href="../${path}">${text}</a>`;
  return layout(
    site,
    { root: '../', title: 'Connect', section: 'Connect' },
    html`<div class="hero"><h1>Connect a client</h1><p>Use the whole list, instead of copying one config at a time.</p></div>
<div class="reading">${addressNote(site)}
<section class="block"><h2>VS Code</h2><p>Add this to your settings. The Extensions view then lists these servers under <code>@mcp</code>.</p>
${snippet('settings.json', JSON.stringify({ 'chat.mcp.gallery.serviceUrl': address }, null, 2))}</section>
<section class="block"><h2>GitHub Copilot</h2><p>An owner of your organisation enters this as the MCP registry URL in its Copilot policies.</p>
${snippet('Registry URL', address)}</section>
<section class="block"><h2>Any client, through the gateway</h2><p>With mcp-roster installed, add this one stdio server. The model can then find the remote servers in this list, and turn them on.</p>
${snippet('Command', `mcp-roster gateway ${catalog}`)}</section>
<section class="block"><h2>Files for programs</h2>${factList([
      ['Catalog', html`${file('catalog.json')} holds every server and tool.`],
      ['Remote catalog', html`${file('remote-catalog.json')} holds the servers that need no install.`],
      [
        'Registry API',
        html`${file('v0.1/servers/index.json', 'v0.1/servers')} lists them in the official registry’s format.`,
      ],
      ['Schemas', joined(schemaFiles.map((path) => file(path, path.replace(/^.*\/|\..*$/g, ''))))],
    ])}</section>
</div>`,
  );
}
