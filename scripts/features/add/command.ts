import { join } from 'node:path';
import { RosterError, UsageError } from '../../core/errors.ts';
import { paintFor } from '../../core/paint.ts';
import { listOf } from '../../core/words.ts';
import { writeFile } from '../../core/write.ts';
import { prettyDiagnostics } from '../../documents/reporters/pretty.ts';
import { minAgeOf } from '../../runtime/indexes/newest.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { loadRegistry } from '../../workspace/load.ts';
import { findRoot } from '../../workspace/root.ts';
import { checkNewId, draftEntry, problemWithAnswers } from './entry.ts';
import { ownServerAnswers, withOwnFolder, writeOwnServer } from './own-server.ts';
import { type Answers, SOURCE_KINDS, scaffoldEntry } from './scaffold.ts';
import { idOf, readTarget } from './target.ts';

function missingFlags(given: Partial<Answers>, wasLookedUp: boolean): string[] {
  const hasSource = SOURCE_KINDS.some((kind) => given[kind] !== undefined);
  const needsSource = ![undefined, 'stub', 'in_development', 'archived'].includes(given.status);
  const missing: string[] = [];
  if (given.description === undefined) missing.push('--description');
  if (given.domain === undefined) missing.push('--domain');
  if (given.safetyLevel === undefined) missing.push('--safety-level');
  if (hasSource && given.status === undefined) missing.push('--status');
  // An address that answers a stranger has its `auth` by now.
  if (wasLookedUp && given.url && !given.auth && !given.header) missing.push('--auth');
  if (needsSource && !hasSource) missing.push(`one of ${SOURCE_KINDS.map((kind) => `--${kind}`).join(', ')}`);
  return missing;
}

export interface AddOptions extends Partial<Answers> {
  root?: string;
  scaffold?: boolean;
  id?: string;
  minAge?: number;
}

export async function addCommand(what: string, options: AddOptions, terminal: Terminal): Promise<void> {
  const target = readTarget(what);
  if (!target && (options.id ?? options.minAge) !== undefined)
    throw new UsageError('--id and --min-age are for a lookup', 'give npm:NAME, pypi:NAME, image:REF or a URL');
  if (target && options.scaffold) throw new UsageError('--scaffold takes an id, not something to look up');
  const id = target ? (options.id ?? idOf(target)) : what;
  const root = findRoot(options.root);
  const { registry } = loadRegistry(root);
  checkNewId(registry, id);
  const domains = registry.taxonomy?.value.domains ?? [];
  if (domains.length === 0)
    throw new RosterError('the registry has no domain to put a server in', 'add one to domains_taxonomy.json');

  const problemWith = (some: Partial<Answers>): string | undefined => problemWithAnswers(registry, id, some);
  let given: Partial<Answers> = options.scaffold ? ownServerAnswers(registry, id, options) : options;
  if (target) {
    const { lookUp } = await import('./look-up.ts');
    const minAgeDays = minAgeOf(registry.settings?.value, options.minAge);
    given = await lookUp(target, { given, minAgeDays, problemWith }, terminal);
  }
  const missing = missingFlags(given, target !== undefined);
  if (missing.length > 0 && !terminal.canPrompt)
    throw new UsageError(`add needs ${listOf(missing)}`, 'on a terminal, it asks for them');
  let answers = { name: id, status: 'stub', ...given } as Answers;
  if (missing.length > 0) {
    const { askForAnswers } = await import('./prompts.ts');
    answers = await askForAnswers(terminal, id, given, domains, problemWith, target !== undefined);
  }

  const entry = scaffoldEntry(id, answers);
  const draft = draftEntry(root, registry, id, options.scaffold ? withOwnFolder(id, entry) : entry);
  const { file, warnings, lifted } = draft;
  if (options.scaffold) await writeOwnServer(root, id, draft, terminal);
  else writeFile(join(root, file), draft.text);
  terminal.stderr.write(prettyDiagnostics(warnings, paintFor(terminal.stderr)));
  for (const input of lifted)
    terminal.notice(`A credential was not written: users supply it as the secret input ${input}.`);
  terminal.print(`Wrote ${file}\n`);
  terminal.notice('Next: edit it as needed, then npm run check -- --write');
}
