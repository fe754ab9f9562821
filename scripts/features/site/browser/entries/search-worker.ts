import { createFinder } from '../finder.ts';

declare function importScripts(url: string): void;

importScripts(`../${new URLSearchParams(location.search).get('index')}`);
const find = createFinder(searchIndex);
addEventListener('message', ({ data }: MessageEvent<string>) => postMessage(find(data)));
