// How clients switch a server or its tools off: in its entry, elsewhere in its file, or in a file beside it.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { compact, isObject, type JsonObject, own, type Path, valueAt } from '../../core/json.ts';
import { readDocument } from '../../documents/document.ts';
import type { Document, Place } from '../../documents/finding.ts';
import type { ToolAccess } from '../../model/types.generated.ts';

const OFF_WHEN: Record<string, boolean> = { disabled: true, enabled: false, enable: false, isActive: false };
const ALLOW_KEYS = ['includeTools', 'enabled_tools', 'tools', 'available_tools'];
const DENY_KEYS = ['excludeTools', 'disabled_tools', 'disabledTools'];

/** The keys of an entry that this file reads. */
export const SWITCH_KEYS = [...Object.keys(OFF_WHEN), ...ALLOW_KEYS, ...DENY_KEYS];

/** By the name of a client's file, the files beside it in which that client keeps such settings. */
const BESIDE: Record<string, string[]> = {
  '.mcp.json': ['.claude/settings.json', '.claude/settings.local.json'],
  '.claude.json': ['.claude/settings.json'],
  'mcp-config.json': ['settings.json', 'config.json'],
  'settings.json': ['mcp-server-enablement.json'],
};

const besideCache = new WeakMap<Document, unknown[]>();

function filesBeside(document: Document): unknown[] {
  const cached = besideCache.get(document);
  if (cached) return cached;
  const names = own(BESIDE, basename(document.file)) ?? [];
  // Gemini CLI keeps one list for the user, which also holds for a project's servers.
  const isGeminiProject = resolve(document.file) === resolve('.gemini/settings.json');
  const folder = isGeminiProject ? join(homedir(), '.gemini') : dirname(document.file);
  const paths = names.map((name) => join(folder, name)).filter((path) => existsSync(path));
  const values = paths.map((path) => readDocument(path, path, { comments: true }).document.value);
  besideCache.set(document, values);
  return values;
}

function textsAt(value: unknown, ...path: Path): string[] | undefined {
  const list = valueAt(value, path);
  return Array.isArray(list)
    ? list.filter((item) => typeof item === 'string').filter((item) => item.trim())
    : undefined;
}

/** The tools of a server that settings outside its entry deny. `*` is all of them. */
function deniedElsewhere({ document, path }: Place, name: string): string[] {
  const below = (prefix: string, rules: string[]): string[] =>
    rules.flatMap((rule) => (rule.startsWith(prefix) ? [rule.slice(prefix.length) || '*'] : []));
  if (path.length === 2 && path[0] === 'mcp') {
    const rules = ['tools', 'permission'].flatMap((key) => Object.entries(valueAt(document.value, [key]) ?? {}));
    const denied = rules.filter(([, verdict]) => verdict === false || verdict === 'deny').map(([rule]) => rule);
    return [...below(`${name}_`, denied), ...(denied.includes(`${name}*`) ? ['*'] : [])];
  }
  const rules = filesBeside(document).flatMap((settings) => textsAt(settings, 'permissions', 'deny') ?? []);
  return below(
    `mcp__${name}__`,
    rules.map((rule) => (rule === `mcp__${name}` ? `${rule}__` : rule)),
  );
}

/** Whether something outside a server's entry switches it off by its name. */
function isOffByName(place: Place, name: string): boolean {
  const { document, path } = place;
  const holders = [valueAt(document.value, path.slice(0, -2)), ...filesBeside(document)];
  const lists = holders.flatMap((holder) => [
    textsAt(holder, 'disabledMcpServers'),
    textsAt(holder, 'disabledMcpjsonServers'),
    textsAt(holder, 'mcp', 'excluded'),
  ]);
  const allowed = textsAt(document.value, 'mcp', 'allowed');
  return (
    lists.some((list) => list?.includes(name)) ||
    (allowed !== undefined && allowed.length > 0 && !allowed.includes(name)) ||
    filesBeside(document).some((settings) => valueAt(settings, [name.toLowerCase(), 'enabled']) === false) ||
    deniedElsewhere(place, name).includes('*')
  );
}

/** Whether anything outside a server's entry would lose its hold if the server had another name. */
export function isBoundByName(place: Place, name: string): boolean {
  return isOffByName(place, name) || deniedElsewhere(place, name).length > 0;
}

export function isSwitchedOff(place: Place, name: string): boolean {
  const entry = valueAt(place.document.value, place.path);
  const isOffItself = Object.entries(OFF_WHEN).some(([key, value]) => String(valueAt(entry, [key])) === String(value));
  return isOffItself || isOffByName(place, name);
}

/** Undefined when every tool is on. */
export function toolAccessOf(place: Place, name: string): ToolAccess | undefined {
  const entry = valueAt(place.document.value, place.path);
  const listsOf = (keys: string[]): string[][] =>
    keys.map((key) => textsAt(entry, key)).filter((list) => list !== undefined);
  // To Goose an empty list means every tool, and to the others none.
  const [only] = listsOf(ALLOW_KEYS).filter(
    (list) => !list.includes('*') && (list.length > 0 || place.path[0] !== 'extensions'),
  );
  const deny = [...listsOf(DENY_KEYS).flat(), ...deniedElsewhere(place, name).filter((tool) => tool !== '*')];
  // Gemini CLI lets a name be followed by its parameters.
  const allow = only?.map((tool) => tool.replace(/(?<=.)\(.*/s, ''));
  const access = { ...(allow && { allow }), ...compact({ deny: [...new Set(deny)] }) };
  return Object.keys(access).length > 0 ? access : undefined;
}

/** The keys of an entry that look like a switch or a filter, but hold something else. */
export function unreadSwitches(entry: JsonObject): string[] {
  const isRead = (key: string): boolean =>
    Object.hasOwn(OFF_WHEN, key)
      ? /^(true|false)$/.test(String(entry[key]))
      : Array.isArray(entry[key]) && !entry[key].some(isObject);
  return SWITCH_KEYS.filter((key) => entry[key] !== undefined && !isRead(key));
}
