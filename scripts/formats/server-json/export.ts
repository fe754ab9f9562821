import { join } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { formatJson } from '../../core/json.ts';
import type { Loss } from '../adapter.ts';
import type { ExportJob, ExportOutput } from '../export-job.ts';
import { toServerJson } from './write.ts';

export function exportServerJson(job: ExportJob): ExportOutput {
  const { catalog, servers, out, namespace = catalog.namespace, official } = job;
  if (out === undefined && servers.length > 1) {
    throw new UsageError('server-json is one file for each server', 'name a folder with --out');
  }
  const documents = new Map<string, string>();
  const leftOut: Loss[] = [];
  const losses: Loss[] = [];
  for (const server of servers) {
    const { json, losses: messages } = toServerJson(server, { namespace, official });
    const lost = messages.map((message) => ({ id: server.id, message }));
    if (json) {
      documents.set(join(out ?? '', `${server.id}.json`), formatJson(json));
      losses.push(...lost);
    } else {
      leftOut.push(...lost);
    }
  }
  return { documents, count: documents.size, leftOut, losses };
}
