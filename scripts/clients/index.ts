import { claudeCode } from './claude-code.ts';
import { claudeDesktop } from './claude-desktop.ts';
import type { Client } from './client.ts';
import { codex } from './codex.ts';
import { configurePlanned, type PlannedServer } from './configure.ts';
import { copilot } from './copilot.ts';
import { cursor } from './cursor.ts';
import { formatConfig } from './document.ts';
import { gemini } from './gemini.ts';
import { kiro } from './kiro.ts';
import { opencode } from './opencode.ts';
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
  copilot,
  kiro,
];

/**
 * A client's config for exactly these servers, in this order, with what the user should know about it. Throws a
 * `RosterError` for a server that this client cannot be given.
 */
export function renderConfig(
  client: Client,
  servers: readonly PlannedServer[],
): { text: string; notices: string[]; usesLauncher: boolean } {
  const configured = servers.map((server) => configurePlanned(client, server));
  const notices: string[] = [];
  for (const server of configured) notices.push(...server.warnings, ...server.notices);
  const usesLauncher = configured.some((server) => server.usesLauncher);
  return { text: formatConfig(client, configured), notices, usesLauncher };
}
