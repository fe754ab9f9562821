import { createFinder, type Found } from './finder.ts';
import { isOnDisk, siteRoot } from './site-root.ts';

type Find = (queryString: string) => Promise<Found>;

// The page gives these addresses, since each holds a hash of its file.
const { worker: workerAddress = '', index: indexAddress = '' } = (document.currentScript as HTMLElement).dataset;

let started: Find | undefined;

/** Answers a query. The first call loads the index, and a call after a failure tries that again. */
export async function find(queryString: string): Promise<Found> {
  // A worker keeps typing smooth while thousands of servers are indexed, but a page on disk may not start one.
  started ??= isOnDisk ? inPage() : inWorker();
  try {
    return await started(queryString);
  } catch (error) {
    started = undefined;
    throw error;
  }
}

function inWorker(): Find {
  const worker = new Worker(`${siteRoot}${workerAddress}&${new URLSearchParams({ index: indexAddress })}`);
  const waiting: { resolve: (found: Found) => void; reject: (error: Error) => void }[] = [];
  worker.addEventListener('message', ({ data }: MessageEvent<Found>) => waiting.shift()?.resolve(data));
  worker.addEventListener('error', () => {
    worker.terminate();
    for (const { reject } of waiting) reject(new Error('the search did not start'));
  });
  return (queryString) =>
    new Promise((resolve, reject) => {
      waiting.push({ resolve, reject });
      worker.postMessage(queryString);
    });
}

function inPage(): Find {
  const finder = new Promise((onload, onerror) => {
    document.head.append(
      Object.assign(document.createElement('script'), { src: siteRoot + indexAddress, onload, onerror }),
    );
  }).then(() => createFinder(searchIndex));
  return async (queryString) => (await finder)(queryString);
}
