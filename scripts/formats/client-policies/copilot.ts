import { copilot } from '../../clients/copilot.ts';
import { formatJson } from '../../core/json.ts';
import { type ExportJob, type ExportOutput, outputPath } from '../export-job.ts';
import { admittedBy, unenforcedFilters } from './admitted.ts';
import { matchList, VARIABLES_ARE_FREE } from './match-list.ts';

/** Only the list: with Claude Code's other keys, Copilot starts no server at all. */
export function exportCopilotPolicy(job: ExportJob): ExportOutput {
  const admitted = admittedBy(copilot, job);
  const { items, losses } = matchList(admitted);
  return {
    documents: new Map([[outputPath(job.out, 'managed-settings.json'), formatJson({ allowedMcpServers: items })]]),
    count: admitted.servers.size,
    leftOut: admitted.leftOut,
    losses: [...losses, ...unenforcedFilters(admitted)],
    notes: [VARIABLES_ARE_FREE],
  };
}
