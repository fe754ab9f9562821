import { basename } from 'node:path';
import { hasAnyKey, isObject, type JsonObject, type Path, valueAt } from '../../core/json.ts';
import type { Document } from '../../documents/finding.ts';
import type { Dialect } from './references.ts';

const CLIENT_SETTINGS = /^(settings\.jsonc?|claude_desktop_config\.json|\.claude\.json|opencode\.jsonc?)$/;
const SECTION_KEYS = ['mcpServers', 'servers', 'context_servers'];

/** Servers by name, or for Continue a list of them, somewhere in a file. */
export interface Section {
  path: Path;
  dialect: Dialect;
}

/** Whether a file is a client's own, where other keys and comments are none of our business. */
export function isClientFile(document: Document): boolean {
  const { file, value } = document;
  const isOtherShape = sectionPaths(document).some(([key]) => key !== 'mcpServers') || isContinueFile(value);
  return CLIENT_SETTINGS.test(basename(file)) || isOtherShape;
}

function isContinueFile(value: unknown): boolean {
  const servers = valueAt(value, ['mcpServers']);
  return Array.isArray(servers) && servers.length > 0 && servers.every((server) => hasAnyKey(server, 'name', 'uses'));
}

/** A plugin's file may have its servers at the top. */
export function isFlatFile(value: unknown): boolean {
  if (!isObject(value) || hasAnyKey(value, ...SECTION_KEYS)) return false;
  const servers = Object.entries(value).flatMap(([key, server]) => (key === '$schema' ? [] : [server]));
  return servers.length > 0 && servers.every((server) => hasAnyKey(server, 'command', 'url'));
}

/** Goose lists its built-in tools beside the servers. */
export function isGooseFile(value: unknown): boolean {
  const extensions = valueAt(value, ['extensions']);
  return isObject(extensions) && Object.values(extensions).some((one) => hasAnyKey(one, 'cmd', 'uri'));
}

function sectionPaths({ value: file, syntax }: Document): Path[] {
  if (syntax === 'toml') return hasAnyKey(file, 'mcp_servers') ? [['mcp_servers']] : [];
  if (isFlatFile(file)) return [[]];
  if (isGooseFile(file)) return [['extensions']];
  const has = (...path: Path): boolean => valueAt(file, path) !== undefined;
  const projects = valueAt(file, ['projects']);
  const paths: Path[] = SECTION_KEYS.map((key) => [key]);
  // VS Code's settings.json has `mcp.servers`. OpenCode has its servers right under `mcp`, where Gemini CLI has settings.
  if (has('mcp', 'servers')) paths.push(['mcp', 'servers']);
  else if (!has('mcpServers') && !hasAnyKey(valueAt(file, ['mcp']), 'allowed', 'excluded')) paths.push(['mcp']);
  for (const folder of isObject(projects) ? Object.keys(projects) : []) paths.push(['projects', folder, 'mcpServers']);
  return paths.filter((path) => has(...path));
}

/** Where each client keeps its servers, and how it refers to values. */
export function sectionsOf(document: Document): Section[] {
  const { file, value } = document;
  return sectionPaths(document).map((path) => {
    const inputs = valueAt(value, [...path.slice(0, -1), 'inputs']);
    const prompts = (Array.isArray(inputs) ? inputs.filter(isObject) : []).map((prompt): [string, JsonObject] => [
      String(prompt.id),
      prompt,
    ]);
    return { path, dialect: { syntax: syntaxOf(basename(file), value, path), prompts: new Map(prompts) } };
  });
}

function syntaxOf(name: string, file: unknown, path: Path): Dialect['syntax'] {
  const key = path.at(-1);
  if (key === 'mcp') return 'opencode';
  if (key === 'servers') return 'vscode';
  if (key === 'extensions') return 'bare';
  if (key === 'mcp_servers' || key === 'context_servers' || name === 'claude_desktop_config.json') return 'none';
  if (isContinueFile(file)) return 'continue';
  const isGemini =
    name === 'settings.json' || Object.values(valueAt(file, path) ?? {}).some((one) => hasAnyKey(one, 'httpUrl'));
  return path[0] === 'mcpServers' && (isGemini || name === 'mcp-config.json') ? 'bare' : 'common';
}

/** Each server of a section by its name, with the step that leads to it. */
export function membersOf(
  { value }: Document,
  { path }: Section,
): { name: string; step: string | number }[] | undefined {
  const servers = valueAt(value, path);
  if (path[0] === 'mcpServers' && isContinueFile(value)) {
    return (servers as JsonObject[]).map(({ name, uses }, step) => ({ name: String(name ?? uses), step }));
  }
  if (!isObject(servers)) return undefined;
  const isServer = ([name, server]: [string, unknown]): boolean => {
    if (path[0] === 'extensions') return hasAnyKey(server, 'cmd', 'uri');
    // JSON has no comments, so people write them as members.
    return !(typeof server === 'string' && /^(\/\/|#|[_$]+(comment|note|schema))/i.test(name));
  };
  return Object.entries(servers)
    .filter(isServer)
    .map(([name]) => ({ name, step: name }));
}
