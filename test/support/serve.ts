import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { CLI } from './cli.ts';

/** Starts `serve` on a free port. Its `url` ends in a slash, and `stop` gives its exit code. */
export async function startServe(args) {
  const child = spawn(process.execPath, [CLI, 'serve', '--port', '0', ...args], { stdio: ['ignore', 'pipe', 'pipe'] });
  const closed = once(child, 'close');
  let stderr = '';
  child.stderr.on('data', (chunk) => {
    stderr += chunk;
  });
  const failed = closed.then(() => Promise.reject(new Error(`serve ended: ${stderr}`)));
  const [line] = await Promise.race([once(child.stdout, 'data'), failed]);
  const stop = async () => {
    child.kill();
    return (await closed)[0];
  };
  return { url: /http:\S+/.exec(String(line))[0], stop, stderr: () => stderr };
}

/** Every page of the API's list, by following its cursors. */
export async function allPages(url, query = {}) {
  const pages = [];
  let cursor: string | undefined;
  do {
    const response = await fetch(`${url}v0.1/servers?${new URLSearchParams({ ...query, ...(cursor && { cursor }) })}`);
    pages.push(await response.json());
    cursor = pages.at(-1).metadata.nextCursor;
  } while (cursor);
  return pages;
}
