import { CORS } from './api/registry.ts';
import { LIST_FILE } from './api/static-files.ts';
import { NGINX_FILE, NOT_FOUND_JSON, nginxConfig } from './nginx.ts';
import { SECURITY_HEADERS } from './security.ts';
import { formatCount } from './shared/labels.ts';
import type { ApiSupport } from './site-data.ts';
import type { SiteFiles } from './site-files.ts';

const MB = 1000 * 1000;
const MIB = 1024 * 1024;

/** How much a site takes up. */
export interface SiteSize {
  files: number;
  bytes: number;
  largest: { path: string; bytes: number };
}

interface Host {
  api: ApiSupport;
  /** The files that it needs besides the site's own. */
  extraFiles(files: SiteFiles, basePath: string): SiteFiles;
  /** Its limits that the site is over. */
  limitsPassed(size: SiteSize): string[];
}

const notFound = (): string => `${JSON.stringify({ error: 'Not found' })}\n`;

const githubPages: Host = {
  api: { searches: false, sendsCors: false, hasRoutes: false },
  extraFiles: (files) =>
    new Map([
      ['.nojekyll', () => ''],
      // It has no rewrites, and a copy of every route would double the site.
      ['v0/servers/index.json', files.get(LIST_FILE) as () => string],
    ]),
  limitsPassed: ({ bytes }) =>
    bytes > 1000 * MB ? [`the site takes ${formatCount(Math.ceil(bytes / MB))} MB, and GitHub Pages allows 1 GB`] : [],
};

const cloudflare: Host = {
  api: { searches: false, sendsCors: true, hasRoutes: true },
  extraFiles: (_, basePath) =>
    new Map([
      ['_redirects', () => cloudflareRewrites(basePath)],
      ['_headers', () => cloudflareHeaders(basePath)],
      // It answers with the nearest 404.html, and _headers gives this one the API's type.
      ['v0.1/404.html', notFound],
    ]),
  limitsPassed: ({ files, largest }) =>
    [
      files > 20_000 &&
        `the site has ${formatCount(files)} files, and Cloudflare Pages allows 20,000, or 100,000 on a paid plan`,
      largest.bytes > 25 * MIB &&
        `${largest.path} takes ${Math.ceil(largest.bytes / MIB)} MiB, and Cloudflare Pages allows 25 MiB a file`,
    ].filter((warning) => warning !== false),
};

const nginx: Host = {
  api: { searches: false, sendsCors: true, hasRoutes: true },
  extraFiles: (_, basePath) =>
    new Map([
      [NGINX_FILE, () => nginxConfig(basePath)],
      [NOT_FOUND_JSON, notFound],
    ]),
  limitsPassed: () => [],
};

export const HOSTS = { 'github-pages': githubPages, cloudflare, nginx };
export type HostName = keyof typeof HOSTS;

/** A proxy in front may pass the base path on or strip it, so the rules cover both. */
function apiPrefixes(basePath: string): string[] {
  return [...new Set([basePath, ''])].flatMap((base) => [`${base}/v0.1`, `${base}/v0`]);
}

/** Rewrites, not redirects, which some clients refuse. The first that matches wins, and fixed paths go first. */
function cloudflareRewrites(basePath: string): string {
  const prefixes = apiPrefixes(basePath);
  const rules = [
    ...(basePath ? [`${basePath} ${basePath}/ 301`] : []),
    ...prefixes.map((prefix) => `${prefix}/servers /${LIST_FILE} 200`),
    ...prefixes.map((prefix) => `${prefix}/servers/:name/versions /v0.1/servers/:name/versions/index.json 200`),
    ...prefixes.filter((prefix) => prefix !== '/v0.1').map((prefix) => `${prefix}/* /v0.1/:splat 200`),
    ...(basePath ? [`${basePath}/* /:splat 200`] : []),
  ];
  return `${rules.join('\n')}\n`;
}

function cloudflareHeaders(basePath: string): string {
  const rule = (path: string, headers: Record<string, string>): string =>
    `${path}\n${Object.entries(headers)
      .map(([name, value]) => `  ${name}: ${value}\n`)
      .join('')}`;
  const api = { 'Content-Type': 'application/json', ...CORS };
  return [rule('/*', SECURITY_HEADERS), ...apiPrefixes(basePath).map((prefix) => rule(`${prefix}/*`, api))].join('');
}
