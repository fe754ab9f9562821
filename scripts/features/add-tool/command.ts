import { join } from 'node:path';
import { RosterError, UsageError } from '../../core/errors.ts';
import { withFileLock } from '../../core/file-lock.ts';
import { paintFor } from '../../core/paint.ts';
import { listOf } from '../../core/words.ts';
import { prettyDiagnostics } from '../../documents/reporters/pretty.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { TOOLS_FILE } from '../../workspace/layout.ts';
import { loadRegistry } from '../../workspace/load.ts';
import { findRoot } from '../../workspace/root.ts';
import { describeTool, knownAnswers, placeTool, type ToolAnswers } from './describe.ts';
import { writeTool } from './write.ts';

export interface AddToolOptions extends Partial<ToolAnswers> {
  root?: string;
  server?: string;
  path?: string;
}

const FLAGS = { description: '--description', domain: '--domain', safetyLevel: '--safety-level' } as const;

export async function addToolCommand(id: string, given: AddToolOptions, terminal: Terminal): Promise<void> {
  const root = findRoot(given.root);
  const { registry } = loadRegistry(root);
  const placement = placeTool(registry, id, given);
  const answers = knownAnswers(placement, given);

  const missing = Object.entries(FLAGS).flatMap(([key, flag]) =>
    answers[key as keyof typeof FLAGS] === undefined ? [flag] : [],
  );
  if (missing.length > 0) {
    const hint = placement.server ? 'on a terminal, it asks for them' : 'or name its server with --server';
    if (!terminal.canPrompt) throw new UsageError(`add-tool needs ${listOf(missing)}`, hint);
    const domains = registry.taxonomy?.value.domains ?? [];
    if (domains.length === 0)
      throw new RosterError('the registry has no domain to put a tool in', 'add one to domains_taxonomy.json');
    const { askAboutTool } = await import('./prompts.ts');
    Object.assign(answers, await askAboutTool(terminal, answers, domains));
  }

  const { tool, schemas } = describeTool(placement, answers as ToolAnswers);
  // The list is read again, since it may have changed while the questions were open.
  const { written, warnings } = await withFileLock(join(root, TOOLS_FILE), () =>
    writeTool(root, loadRegistry(root).registry, tool, schemas),
  );
  terminal.stderr.write(prettyDiagnostics(warnings, paintFor(terminal.stderr)));
  for (const file of written) terminal.print(`Wrote ${file}\n`);
  const { server, locked, isUnlisted } = placement;
  if (isUnlisted && given.status === undefined)
    terminal.notice(`${id} is a stub, since the lock of ${server?.id} lacks it. Change its status once it works.`);
  if (given.description === undefined && !locked?.description && server)
    terminal.notice(`It has the description of ${server.id}; say what the tool itself does in ${TOOLS_FILE}.`);
  terminal.notice(`Next: ${locked ? '' : 'fill in its schemas, then '}npm run check -- --write`);
}
