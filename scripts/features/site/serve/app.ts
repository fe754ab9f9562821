import { type Context, Hono } from 'hono';
import { compress } from 'hono/compress';
import { etag } from 'hono/etag';
import { getMimeType } from 'hono/utils/mime';
import { answer } from '../api/answer.ts';
import { type ApiRegistry, CORS } from '../api/registry.ts';
import { SECURITY_HEADERS } from '../security.ts';
import { NOT_FOUND_FILE, type SiteFiles, wholeText } from '../site-files.ts';

const API = /^\/v0(?:\.1)?(?=\/|$)/;
const HEADERS = { ...CORS, ...SECURITY_HEADERS, 'Cache-Control': 'no-cache' };

/** Serves a site's files and the registry API from memory. No request ever becomes a path on disk. */
export function createApp(files: SiteFiles, registry: ApiRegistry, basePath: string): Hono {
  // Pages are cheap to render again. The catalog and the search index are not, and there are few such files.
  const kept = new Map<string, string>();
  const send = (context: Context, path: string, status: 200 | 404): Response => {
    const text = kept.get(path) ?? wholeText(files.get(path)?.() ?? '');
    if (!path.endsWith('.html')) kept.set(path, text);
    return context.body(text, status, { 'Content-Type': getMimeType(path) ?? 'text/plain' });
  };

  const app = new Hono();
  app.use(compress(), etag());
  app.all('*', (context) => {
    for (const [name, value] of Object.entries(HEADERS)) context.header(name, value);
    const { method } = context.req;
    if (method === 'OPTIONS') return context.body(null, 204);
    if (method !== 'GET' && method !== 'HEAD') {
      return context.json({ error: 'This registry is read-only' }, 405, { Allow: 'GET, HEAD, OPTIONS' });
    }

    const { pathname, search, searchParams } = new URL(context.req.url);
    if (!pathname.startsWith(`${basePath}/`)) {
      if (pathname === '/' || pathname === basePath) return context.redirect(`${basePath}/${search}`);
      return context.json({ error: `This registry is at ${basePath}/` }, 404);
    }
    const path = pathname.slice(basePath.length);
    if (API.test(path)) {
      const { status, body } = answer(registry, path.replace(API, ''), searchParams);
      return context.json(body, status);
    }
    const file = `${path.slice(1)}${path.endsWith('/') ? 'index.html' : ''}`;
    if (files.has(file)) return send(context, file, 200);
    // The links in a page are relative to its folder.
    if (files.has(`${file}/index.html`)) return context.redirect(`${pathname}/${search}`);
    return send(context, NOT_FOUND_FILE, 404);
  });
  return app;
}
