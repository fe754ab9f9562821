import { html } from 'hono/html';
import { CONTENT_SECURITY_POLICY } from '../security.ts';
import { type Markup, toHtml } from '../shared/markup.ts';
import type { SiteData } from '../site-data.ts';

interface Frame {
  /** The way from this page to the top of the site. Relative links work under any base path. */
  root: string;
  title?: string;
  description?: string;
  /** The part of the site that it belongs to. */
  section?: 'Servers' | 'Tools' | 'Connect';
  head?: Markup;
}

export function layout(site: SiteData, { root, title, description, section, head }: Frame, main: Markup): string {
  const { name, version } = site.catalog;
  const link = (label: Frame['section'], path: string): Markup =>
    html`<a href="${root}${path}"${label === section && html` aria-current="true"`}>${label}</a>`;
  return toHtml(html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${CONTENT_SECURITY_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="same-origin">
<title dir="auto">${title && `${title} · `}${name}</title>
${description && html`<meta name="description" content="${description}">`}
<link rel="icon" href="${root}${site.assetAddress('assets/icon.svg')}">
<link rel="stylesheet" href="${root}${site.assetAddress('assets/site.css')}">
<script src="${root}${site.assetAddress('assets/site.js')}"></script>${head}
</head>
<body>
<a class="skip" href="#main">Skip to the content</a>
<header class="masthead"><div>
<a class="brand" href="${root}"><img src="${root}${site.assetAddress('assets/icon.svg')}" alt="" width="26" height="26"><bdi>${name}</bdi></a>
<nav class="sections" aria-label="Site">${link('Servers', '')}${site.looseTools.length > 0 && link('Tools', 'tools/')}${link('Connect', 'connect/')}</nav>
</div></header>
<main id="main">
${main}
</main>
<footer class="colophon"><div><span>${version !== '0.0.0' && `Version ${version} · `}Built with mcp-roster</span><a href="${root}catalog.json">catalog.json</a></div></footer>
<div class="unseen" id="announcer" role="status"></div>
</body>
</html>
`);
}
