import { basename } from 'node:path';
import { isObject, type JsonObject, type Path, valueAt } from '../../core/json.ts';
import type { Document } from '../../documents/finding.ts';
import type { Dialect } from './references.ts';

const CLIENT_SETTINGS = /^(settings\.jsonc?|claude_desktop_config\.json|\.claude\.json|opencode\.jsonc?)$/;

/** A map of servers by name, somewhere in a file. */
export interface Section {
  path: Path;
  dialect: Dialect;
}

/** Whether a file is a client's own, where other keys and comments are none of our business. */
export function isClientFile({ file, value }: Document): boolean {
  return CLIENT_SETTINGS.test(basename(file)) || sectionPaths(value).some(([key]) => key !== 'mcpServers');
}

function sectionPaths(file: unknown): Path[] {
  const has = (...path: Path): boolean => valueAt(file, path) !== undefined;
  const projects = valueAt(file, ['projects']);
  const paths: Path[] = [['mcpServers'], ['servers'], ['context_servers']];
  // VS Code's settings.json has `mcp.servers`. OpenCode has its servers right under `mcp`, where Gemini CLI has settings.
  if (has('mcp', 'servers')) paths.push(['mcp', 'servers']);
  else if (!has('mcpServers')) paths.push(['mcp']);
  for (const folder of isObject(projects) ? Object.keys(projects) : []) paths.push(['projects', folder, 'mcpServers']);
  return paths.filter((path) => has(...path));
}

/** Where each client keeps its servers, and how it refers to values. */
export function sectionsOf({ file, value }: Document): Section[] {
  return sectionPaths(value).map((path) => {
    const servers = Object.values(valueAt(value, path) ?? {});
    const isGemini =
      path[0] === 'mcpServers' &&
      (basename(file) === 'settings.json' || servers.some((server) => isObject(server) && 'httpUrl' in server));
    let syntax: Dialect['syntax'] = isGemini ? 'gemini' : 'common';
    if (path.at(-1) === 'mcp') syntax = 'opencode';
    const inputs = valueAt(value, [...path.slice(0, -1), 'inputs']);
    const prompts = (Array.isArray(inputs) ? inputs.filter(isObject) : []).map((prompt): [string, JsonObject] => [
      String(prompt.id),
      prompt,
    ]);
    return { path, dialect: { syntax, prompts: new Map(prompts) } };
  });
}
