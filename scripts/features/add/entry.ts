import { RosterError, UsageError } from '../../core/errors.ts';
import { oneLine } from '../../core/printable.ts';
import { type Diagnostic, toDiagnostics } from '../../documents/diagnostic.ts';
import { parseDocument } from '../../documents/document.ts';
import { isBlockingWith } from '../../documents/finding.ts';
import { checkShape } from '../../documents/shape.ts';
import { ValidationError } from '../../documents/validation-error.ts';
import { formatYaml } from '../../documents/yaml-text.ts';
import { liftCredentials } from '../../formats/credentials.ts';
import { type Entry, type Registry, registryOf } from '../../model/registry.ts';
import { idProblem, toServerId } from '../../model/server-id.ts';
import type { ServerEntry } from '../../model/types.generated.ts';
import { runRules } from '../../rules/run.ts';
import { SERVERS_FOLDER } from '../../workspace/layout.ts';
import { schemaComment } from '../../workspace/schema-comment.ts';
import { type Answers, scaffoldEntry } from './scaffold.ts';

/** Refuses an id that is invalid or taken, before anyone is asked to describe the server. */
export function checkNewId(registry: Registry, id: string): void {
  const problem = idProblem(id);
  if (problem) throw new UsageError(`"${id}" is not a valid server id: ${problem}`, `try "${toServerId(id)}"`);
  const owner = registry.servers.find((server) => server.id === id || server.value.replaces?.includes(id));
  const folder = registry.files?.inspect(`${SERVERS_FOLDER}/${id}`).kind;
  if (owner || folder !== 'missing') {
    throw new RosterError(
      `the id "${id}" is taken`,
      `see ${owner?.idPlace.document.file ?? `${SERVERS_FOLDER}/${id}`}; after a name to look up, --id gives another`,
    );
  }
}

/** The text of a new entry, its warnings and the inputs that stand in for credentials. Throws if it would not pass. */
export function draftEntry(
  root: string,
  registry: Registry,
  id: string,
  given: ServerEntry,
): { file: string; text: string; warnings: Diagnostic[]; lifted: string[] } {
  const file = `${SERVERS_FOLDER}/${id}/server.yaml`;
  const textOf = (entry: Entry): string => schemaComment(root) + formatYaml(entry);
  // Checked as given too, so that whoever has typed a vendor's token is told to revoke it.
  warningsIn(file, textOf(given), id, registry);
  const { entry, credentials } = liftCredentials(id, given);
  const warnings = warningsIn(file, textOf(entry), id, registry);
  return { file, text: textOf(entry), warnings, lifted: [...new Set(credentials.map(({ input }) => input))] };
}

/** Why an entry with these answers would not pass, whatever the other answers are. */
export function problemWithAnswers(registry: Registry, id: string, answers: Partial<Answers>): string | undefined {
  const domain = registry.taxonomy?.value.domains?.[0]?.id ?? '';
  const others: Answers = { name: id, description: id, domain, status: 'stub', safetyLevel: 'low' };
  try {
    // Only what is wrong in any registry: this one's stricter severities may depend on later answers.
    const lenient = { ...registry, settings: undefined };
    warningsIn('server.yaml', formatYaml(scaffoldEntry(id, { ...others, ...answers })), id, lenient);
    return undefined;
  } catch (error) {
    if (!(error instanceof RosterError)) throw error;
    return oneLine((error instanceof ValidationError ? error.diagnostics[0] : error)?.message ?? '');
  }
}

/** Throws if there are blocking errors. */
function warningsIn(file: string, text: string, id: string, registry: Registry): Diagnostic[] {
  const { document } = parseDocument(file, text);
  const { checked, findings } = checkShape<Entry>(document, 'server');
  const servers = checked ? [{ ...checked, id, idPlace: checked.at() }] : [];
  findings.push(...runRules(registryOf({ taxonomy: registry.taxonomy, servers, documents: [document] })));
  const own = findings.filter(({ place }) => place.document === document);
  const severities = registry.settings?.value.rules;
  const diagnostics = toDiagnostics(own, severities);
  if (own.some((found) => isBlockingWith(severities, found)))
    throw new ValidationError('nothing was written: the entry', diagnostics);
  return diagnostics;
}
