import { codex } from '../../clients/codex.ts';
import type { Configs } from '../../clients/portable.ts';
import type { JsonObject } from '../../core/json.ts';
import { formatToml } from '../../documents/format-toml.ts';
import type { Loss } from '../adapter.ts';
import { type ExportJob, type ExportOutput, outputPath } from '../export-job.ts';
import type { Lose } from '../losses.ts';
import { admittedBy, unenforcedFilters } from './admitted.ts';
import { VARIABLES_ARE_FREE } from './match-list.ts';

interface Start {
  url?: string;
  command?: string;
  args?: string[];
}

export function exportCodexPolicy(job: ExportJob): ExportOutput {
  const admitted = admittedBy(codex, job);
  const losses: Loss[] = [...admitted.losses, ...unenforcedFilters(admitted)];
  const servers = [...admitted.servers].map(([key, configs]) => {
    const identity = requirementFor(configs, (message) => losses.push({ id: configs[0].id, message }));
    return [key, { identity }];
  });
  const text = formatToml({ mcp_servers: Object.fromEntries(servers) });
  const documents = new Map([[outputPath(job.out, 'requirements.toml'), text]]);
  return { documents, count: servers.length, leftOut: admitted.leftOut, losses, notes: [VARIABLES_ARE_FREE] };
}

/** A name has one identity, with a matcher for each argument. A bare `command` would admit any arguments. */
function requirementFor(configs: Configs, lose: Lose): JsonObject {
  const starts: Start[] = configs.map(({ entry }) => entry);
  const { command, args = [] } = starts[0] ?? {};
  const alike = starts.filter((start) => start.command === command && (start.args ?? []).length === args.length);
  if (alike.length < starts.length) {
    lose(
      'Codex takes one program and one number of arguments for a name, so its form in an earlier release, or on another platform, is not admitted',
    );
  }
  if (command === undefined) return { url: matcherOf(alike.map(({ url = '' }) => url)) };
  const matchers = args.map((_, index) => matcherOf(alike.map((start) => start.args?.[index] ?? '')));
  if (matchers.filter(({ match }) => match === 'regex').length > 1) {
    lose('several of its arguments differ between releases or platforms, and any mix of them is admitted');
  }
  return { command: { executable: command, args: matchers } };
}

function matcherOf(texts: readonly string[]): { match: string; value?: string; expression?: string } {
  const distinct = [...new Set(texts)];
  if (distinct.length === 1) return { match: 'exact', value: distinct[0] };
  const escaped = distinct.map((text) => text.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&'));
  return { match: 'regex', expression: `^(?:${escaped.join('|')})$` };
}
