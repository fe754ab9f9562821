import { claudeCode } from '../../clients/claude-code.ts';
import { compact, formatJson } from '../../core/json.ts';
import { findServer } from '../../model/selection.ts';
import { ToolGate } from '../../model/tool-gate.ts';
import { type ExportJob, type ExportOutput, outputPath } from '../export-job.ts';
import { type Admitted, admittedBy } from './admitted.ts';
import { matchList, VARIABLES_ARE_FREE } from './match-list.ts';

// It rewrites other characters to "_", after which a name could stand for another tool or server as well.
const DENIABLE_TOOL = /^[\w-]+\*?$/;
const DENIABLE_SERVER = /^[a-z0-9-]+$/;

export function exportClaudeCodePolicy(job: ExportJob): ExportOutput {
  const admitted = admittedBy(claudeCode, job);
  const { items, losses } = matchList(admitted);
  const settings = {
    // Without this, a user's own allow-list is added to ours.
    allowManagedMcpServersOnly: true,
    allowedMcpServers: items,
    ...compact({ permissions: compact({ deny: deniedTools(admitted, job) }) }),
  };
  const documents = new Map([[outputPath(job.out, 'managed-settings.json'), formatJson(settings)]]);
  return { documents, count: admitted.servers.size, leftOut: admitted.leftOut, losses, notes: [VARIABLES_ARE_FREE] };
}

/** A launcher hides these already. This reaches a config from an earlier release too. */
function deniedTools({ servers }: Admitted, { catalog }: ExportJob): string[] {
  return [...servers].flatMap(([key, [{ id }]]) => {
    const server = findServer(catalog, id);
    const names = server && DENIABLE_SERVER.test(key) ? new ToolGate(catalog, server).denied : [];
    return names.filter((name) => DENIABLE_TOOL.test(name)).map((name) => `mcp__${key}__${name}`);
  });
}
