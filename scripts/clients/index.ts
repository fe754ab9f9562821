import type { CatalogServer } from '../model/types.generated.ts';
import { claudeCode } from './claude-code.ts';
import { claudeDesktop } from './claude-desktop.ts';
import type { Client } from './client.ts';
import { codex } from './codex.ts';
import { configureServer } from './configure.ts';
import { cursor } from './cursor.ts';
import { formatConfig } from './document.ts';
import { gemini } from './gemini.ts';
import { opencode } from './opencode.ts';
import type { ConfigOptions } from './options.ts';
import { vscode } from './vscode.ts';
import { windsurf } from './windsurf.ts';
import { zed } from './zed.ts';

export const CLIENTS: readonly Client[] = [
  claudeCode,
  claudeDesktop,
  vscode,
  cursor,
  windsurf,
  codex,
  gemini,
  zed,
  opencode,
];

/**
 * A client's config for exactly these servers, in this order, with what the user should know about it. Throws a
 * `RosterError` for a server that can have none: a stub, say, or one with no source for the platform.
 */
export function renderConfig(
  client: Client,
  servers: readonly CatalogServer[],
  options: ConfigOptions,
): { text: string; notices: string[] } {
  const configured = servers.map((server) => configureServer(client, server, options));
  const notices = configured.flatMap((server) => [...server.warnings, ...server.notices]);
  return { text: formatConfig(client, configured), notices };
}
