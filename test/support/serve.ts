import { callMain } from './cli.ts';

/** Starts `serve` in this process, on a free port. Its `url` ends in a slash, and `stop` gives its exit code. */
export async function startServe(args) {
  const { Request, Response } = Object.getOwnPropertyDescriptors(globalThis);
  const running = callMain(['serve', '--port', '0', ...args]);
  if ((await running.ended) !== 0) throw new Error(`serve ended: ${running.stderr}`);
  const stop = () => {
    // Hono puts faster classes of its own in their place, which later tests must not get.
    Object.defineProperties(globalThis, { Request, Response });
    return running.stop();
  };
  return { url: /http:\S+/.exec(running.stdout)[0], stop, stderr: () => running.stderr };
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
