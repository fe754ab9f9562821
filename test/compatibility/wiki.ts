import { readFile } from '../support/registry.ts';
import { httpServer } from '../support/upstream.ts';

/** The address of the sample's server that signs in. Nothing is there, so it gives way to one on loopback. */
export const WIKI_URL = 'https://wiki.example.com/mcp';

/** Publishes a registry's catalog on loopback, with the wiki at `wikiUrl`. Gives the catalog's URL. */
export async function serveCatalog(root, wikiUrl) {
  const catalog = readFile(root, 'generated/catalog.json').replaceAll(WIKI_URL, wikiUrl);
  const { origin } = await httpServer((_, response) => response.end(catalog));
  return `${origin}/catalog.json`;
}
