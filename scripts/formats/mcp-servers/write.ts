import { compact, formatJson, mapValues } from '../../core/json.ts';
import { planLaunch } from '../../model/launch/plan.ts';
import type { CatalogServer, Source } from '../../model/types.generated.ts';
import type { Written } from '../adapter.ts';
import { type ExportJob, type ExportOutput, oneDocument } from '../export-job.ts';
import { Inexpressible, type Lose, loseOtherFields, writeServers, writeSources } from '../losses.ts';
import { loseSettledInputs, spellReferences } from '../plan-text.ts';
import type { McpServer, McpServersFile } from './types.generated.ts';

/** An mcpServers file with the first source of each server that the format can hold. */
function toMcpServers(servers: readonly CatalogServer[]): Written<McpServersFile> {
  const written = writeServers(servers, (server, lose) => {
    loseOtherFields(server, [], lose);
    return writeSources(server, lose, (source, loseOfSource) => toEntry(server, source, loseOfSource), {
      limit: 1,
      takesFolders: true,
    })[0] as McpServer;
  });
  return { ...written, document: { mcpServers: Object.fromEntries(written.document) } };
}

function toEntry(server: CatalogServer, source: Source, lose: Lose): McpServer {
  // The platform decides only how a list is joined, and the file must not depend on where it was written.
  const plan = planLaunch(server, source, { platform: 'linux-amd64' });
  loseSettledInputs(server, source, plan.inputs, lose);
  if (plan.kind === 'remote') {
    const type = plan.transport === 'sse' ? 'sse' : 'http';
    return compact({ type, url: spellReferences(plan.url), headers: mapValues(plan.headers, spellReferences) });
  }
  if (source.type === 'mcpb' || source.type === 'cargo') throw new Inexpressible('the format cannot install it first');
  if (plan.serves) throw new Inexpressible('the format has no local servers that speak HTTP');
  if ('architecture' in source) lose('there is no place for "architecture"');
  for (const name of plan.undecided) lose(`the input ${name} no longer decides which arguments there are`);
  if (source.type === 'image') {
    if (source.build) lose('the format cannot build an image, so it has to be built first');
    if (source.docker?.allow_hosts) lose('there is no place for "docker.allow_hosts"');
    if (source.volumes?.some((volume) => volume.startsWith('~'))) lose('"~" in a volume is not expanded by docker');
    for (const step of plan.setup) if (step.type === 'create-network') lose(`the network ${step.name} has to exist`);
  }

  const command = plan.command && spellReferences(plan.command);
  const args = plan.args.map(spellReferences);
  const rest = compact({ env: mapValues(plan.env, spellReferences), cwd: plan.cwd && spellReferences(plan.cwd) });
  if (source.type !== 'git') return { command, args, ...rest };

  const [, repository] = /^https:\/\/github\.com\/([^/]+\/[^/]+)\/?$/.exec(source.repository) ?? [];
  if (repository === undefined) throw new Inexpressible('the format clones only from GitHub');
  if (plan.runtimeArgs.length > 0) lose('there is no place for "runtime_args" without a command');
  const start = command === undefined ? compact({ args }) : { command, args };
  return { ...compact({ github_repo: repository, branch: source.ref }), ...start, ...rest };
}

export function exportMcpServers(job: ExportJob): ExportOutput {
  return oneDocument(job, 'mcp.json', toMcpServers(job.servers), formatJson);
}
