import { SEARCH_INDEX_FILE } from '../../shared/listing.ts';
import { createFinder } from '../finder.ts';

declare function importScripts(url: string): void;

importScripts(`../${SEARCH_INDEX_FILE}`);
const find = createFinder(searchIndex);
addEventListener('message', ({ data }: MessageEvent<string>) => postMessage(find(data)));
