import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { vi } from 'vitest';
import { freePort } from '../../support/ports.ts';
import { writeTree } from '../../support/registry.ts';

/** Real nginx on loopback, with a site's own config and nothing from /etc. It keeps its files in `folder`. */
export async function startNginx(site, folder) {
  const port = await freePort();
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
  writeTree(folder, {
    'main.conf': `daemon off; pid nginx.pid; user ${userInfo().username}; events {}
http { access_log off; ${temporary.join(' ')}
  server { listen 127.0.0.1:${port}; set $mcp_roster_site "${site}"; include "${join(site, 'nginx.conf')}"; } }`,
  });
  const child = spawn('nginx', ['-p', folder, '-c', 'main.conf', '-e', 'stderr'], { stdio: 'inherit' });
  await once(child, 'spawn');
  const origin = `http://127.0.0.1:${port}`;
  await vi.waitFor(() => fetch(origin), { timeout: 10_000 });
  return { origin, stop: () => child.kill() };
}
