import {
  type Client,
  type Prompt,
  type RequestOptions,
  type StandardSchemaV1,
  specTypeSchemas,
  type Tool,
  type Transport,
} from '@modelcontextprotocol/client';
import { RosterError } from '../core/errors.ts';
import { exactNumbersIn, rounded } from '../core/exact-json.ts';
import { isObject, type JsonObject, valueAt } from '../core/json.ts';
import { NESTING_LEVELS } from '../core/limits.ts';

export const MAX_PAGES = 1000;
const MAX_ITEMS = 10_000;
const SCHEMAS = { tools: specTypeSchemas.Tool, prompts: specTypeSchemas.Prompt };
/** Where a page's items travel past the SDK's own check. */
const UNCHECKED = 'mcp-roster/unchecked';
const ANY_PAGE: StandardSchemaV1<JsonObject> = {
  '~standard': { version: 1, vendor: 'mcp-roster', validate: (value) => ({ value: isObject(value) ? value : {} }) },
};

type Kind = keyof typeof SCHEMAS;
type ListOptions = Pick<RequestOptions, 'signal' | 'timeout'>;

/** Names and reasons hold the server's own text: make them printable before they reach a terminal. */
export interface ListedItems<Item> {
  /** The well-formed ones, exactly as the server sent them. */
  items: Item[];
  /** `name` is the position, such as `#3`, when the item has no name. */
  dropped: { name: string; reason: string }[];
  /** Why there may be more than these. */
  incomplete?: string;
}

/** Every page of a server's tools. A malformed tool costs only itself. */
export function listTools(client: Client, options?: ListOptions): Promise<ListedItems<Tool>> {
  return listAll(client, 'tools', options);
}

export function listPrompts(client: Client, options?: ListOptions): Promise<ListedItems<Prompt>> {
  return listAll(client, 'prompts', options);
}

async function listAll<Item extends { name: string }>(
  client: Client,
  kind: Kind,
  options?: ListOptions,
): Promise<ListedItems<Item>> {
  const listing: ListedItems<Item> = { items: [], dropped: [] };
  if (!client.getServerCapabilities()?.[kind]) return listing;
  if (client.transport) bypassListCheck(client.transport);
  const definitions = new Map<string, string>();
  const cursors = new Set<string>();
  let cursor: string | undefined;
  let count = 0;
  for (;;) {
    const params = cursor === undefined ? {} : { cursor };
    const page = await client.request({ method: `${kind}/list`, params }, ANY_PAGE, options);
    const items = page[UNCHECKED] ?? page[kind];
    if (!Array.isArray(items)) throw new RosterError(`the answer to ${kind}/list has no list of ${kind}`);
    const onThisPage = new Set<string>();
    for (const item of items) {
      count++;
      if (count > MAX_ITEMS) return { ...listing, incomplete: `the list goes on past ${MAX_ITEMS} ${kind}` };
      const name = typeof item?.name === 'string' && item.name !== '' ? item.name : `#${count}`;
      const definition = isTooDeep(item) ? '' : JSON.stringify(item);
      // A server that ignores the cursor sends its first page again.
      const isResent = definitions.get(name) === definition && !onThisPage.has(name);
      onThisPage.add(name);
      if (isResent) continue;
      const reason = definitions.has(name) ? 'the name is listed twice' : faultOf(kind, item);
      if (reason) listing.dropped.push({ name, reason });
      else listing.items.push(item);
      if (!definitions.has(name)) definitions.set(name, definition);
    }
    // An empty string is a cursor too.
    if (typeof page.nextCursor !== 'string') return listing;
    cursor = page.nextCursor;
    if (cursors.has(cursor)) return { ...listing, incomplete: 'the server repeats a cursor' };
    cursors.add(cursor);
    if (cursors.size >= MAX_PAGES) return { ...listing, incomplete: `the list goes on past ${MAX_PAGES} pages` };
  }
}

function faultOf(kind: Kind, item: unknown): string | undefined {
  if (valueAt(item, ['name']) === '') return 'name: it is empty';
  if (isTooDeep(item)) return `it is nested deeper than ${NESTING_LEVELS} levels`;
  const [issue] = SCHEMAS[kind]['~standard'].validate(rounded(item)).issues ?? [];
  if (!issue) return undefined;
  const path = issue.path?.map((step) => String(typeof step === 'object' ? step.key : step)).join('.');
  return path ? `${path}: ${issue.message}` : issue.message;
}

function isTooDeep(value: unknown, levelsLeft = NESTING_LEVELS): boolean {
  if (!isObject(value) && !Array.isArray(value)) return false;
  return levelsLeft === 0 || Object.values(value).some((part) => isTooDeep(part, levelsLeft - 1));
}

const bypassed = new WeakSet<Transport>();

/** On revision 2026-07-28 the SDK refuses a whole page for one bad item or exact number, whatever schema the caller gives it. */
function bypassListCheck(transport: Transport): void {
  if (bypassed.has(transport)) return;
  bypassed.add(transport);
  const deliver = transport.onmessage;
  transport.onmessage = (message, extra) => {
    for (const kind of ['tools', 'prompts'] as const) {
      if (!('result' in message) || 'content' in message.result) break;
      const items = message.result[kind];
      if (!Array.isArray(items)) continue;
      const wellFormed = items.filter((item) => !faultOf(kind, item));
      if (wellFormed.length === items.length && exactNumbersIn(items).length === 0) continue;
      Object.assign(message.result, { [kind]: rounded(wellFormed), [UNCHECKED]: items });
    }
    deliver?.(message, extra);
  };
}
