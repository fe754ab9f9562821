import { join } from 'node:path';
import { gemini } from '../../clients/gemini.ts';
import { formatJson } from '../../core/json.ts';
import { formatToml } from '../../documents/format-toml.ts';
import type { Loss } from '../adapter.ts';
import { type ExportJob, type ExportOutput, isFolder, outputPath } from '../export-job.ts';
import { admittedBy } from './admitted.ts';

// `mcp.allowed` also approves every call. An administrator's rule outranks that.
const ASK_FIRST = { rule: [{ mcpName: '*', toolName: '*', decision: 'ask_user', priority: 1, interactive: true }] };

/** A name alone admits any command, so each server is defined here as well. That definition wins over the user's. */
export function exportGeminiPolicy(job: ExportJob): ExportOutput {
  const { servers, leftOut, losses } = admittedBy(gemini, job);
  const entries = [...servers].map(([key, [{ entry }]]) => [key, entry] as const);
  const settings = { mcp: { allowed: [...servers.keys()] }, mcpServers: Object.fromEntries(entries) };
  const documents = new Map([[outputPath(job.out, 'settings.json'), formatJson(settings)]]);

  const notes: string[] = [];
  if (job.out !== undefined && isFolder(job.out)) {
    documents.set(join(job.out, 'policies', 'mcp-roster.toml'), formatToml(ASK_FIRST));
  } else {
    notes.push(
      'These settings also approve every call. Give --out a folder to get the rule that makes Gemini CLI ask.',
    );
  }
  if (job.earlier.length > 0)
    notes.push("A user's file with an earlier pin starts the server too, at the pin in these settings.");
  const open: Loss[] = [];
  for (const [{ id, entry, source }, ...others] of servers.values()) {
    const start = JSON.stringify([entry.command, entry.args, entry.url, entry.httpUrl]);
    if (start.includes('${')) open.push({ id, message: 'the user chooses part of its command or address' });
    if (job.earlier.length === 0 && others.length > 0) {
      open.push({
        id,
        message: `it starts differently on some platform, which needs an export with --platform; this is its ${source.type} source`,
      });
    }
  }
  return { documents, count: servers.size, leftOut, losses: [...losses, ...open], notes };
}
