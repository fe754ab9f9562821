import { basename, dirname, resolve } from 'node:path';
import { toPointer, valueAt } from '../core/json.ts';
import { type Document, type Finding, finding } from '../documents/finding.ts';
import { checkShape } from '../documents/shape.ts';
import { type ForeignServer, USE_A_VARIABLE } from '../formats/adapter.ts';
import { liftCredentials } from '../formats/credentials.ts';
import type { Format } from '../formats/format.ts';
import { officialIds } from '../formats/official-id.ts';
import { readerOf } from '../formats/readers.ts';
import { type Entry, type Registry, registryOf, type ServerRecord } from '../model/registry.ts';
import { toServerId } from '../model/server-id.ts';
import { emptyRegistry } from '../rules/empty-registry.ts';
import { literalSecret } from '../rules/literal-secret.ts';
import { runRules } from '../rules/run.ts';
import { isPlaceholder } from '../secrets/placeholders.ts';
import { findTokens } from '../secrets/tokens.ts';
import type { GivenFile, OwnFormat } from './given-files.ts';
import type { Inspection } from './validate.ts';

type Parts = Partial<Registry> & { findings: Finding[] };

/** Checks one file on its own: by the rules of its format, then by those for the servers and tools in it. */
export function checkFile(
  { document, findings, format, companion }: GivenFile,
  taxonomy?: Registry['taxonomy'],
): Inspection {
  if (format === undefined) return { registry: registryOf({}), findings };
  const { findings: ofFormat, ...parts } =
    typeof format === 'string' ? readOwn(format, document) : readOutside(format, document, companion?.document);
  const documents = companion ? [document, companion.document] : [document];
  const registry = registryOf({ taxonomy, documents, ...parts });
  const ofFile = [...findings, ...(companion?.findings ?? []), ...ofFormat];
  const ofRules = runRules(registry).filter(({ rule }) => rule !== emptyRegistry);
  const reader = typeof format === 'string' ? undefined : format.reader;
  if (!reader) return { registry, findings: [...ofFile, ...ofRules] };

  const { silences = [], adaptFinding = (found: Finding) => found } = reader;
  const adapted = ofRules
    .filter(({ rule }) => !silences.includes(rule.id))
    .flatMap((found) => adaptFinding(found) ?? []);
  const all = [...ofFile, ...adapted];
  return { registry, findings: [...all, ...otherCredentials(registry.servers, all)] };
}

function readOutside(format: Format, document: Document, companion: Document | undefined): Parts {
  const { tools = [], findings: ofTools = [] } = format.readTools?.(document) ?? {};
  const { foreignServers = [], findings: ofList = [] } = readerOf(format)?.(document, companion) ?? {};
  const translations = foreignServers.map((server) => server.translate(idOf(server, format)));
  return {
    tools,
    servers: translations.map(({ server }) => server),
    findings: [...ofTools, ...ofList, ...translations.flatMap(({ findings }) => findings)],
  };
}

function idOf({ label, release }: ForeignServer, format: Format): string {
  if (release) return officialIds(release.name)[0];
  return format.reader?.namesAreIds ? label : toServerId(label);
}

function readOwn(format: OwnFormat, document: Document): Parts {
  const { checked, findings } = checkShape<Entry>(document, format);
  if (!checked) return { findings };
  const id = toServerId(basename(dirname(resolve(document.file))));
  const record: ServerRecord = { ...checked, id, idPlace: checked.at() };
  if (format === 'server') return { servers: [record], findings };
  if (format === 'tools-lock')
    return { servers: [{ ...record, value: {}, lock: checked as ServerRecord['lock'] }], findings };
  if (format === 'taxonomy') return { taxonomy: checked as Registry['taxonomy'], findings };
  if (format === 'config') return { findings };
  // A catalog was checked when it was generated, so its servers are only counted.
  const listed = (valueAt(checked.value, ['servers']) ?? []) as (Entry & { id: string })[];
  const servers = listed.map(({ id: own, domain, status }) => ({
    ...record,
    id: own,
    value: { domain: domain ?? undefined, status: status ?? undefined },
    lost: () => true,
  }));
  return { servers, findings };
}

/** Whether a credential shows by its shape, which for a password takes the URL around it. */
function holdsToken(whole: unknown, credential: string): boolean {
  const text = String(whole);
  return findTokens(text).some(({ offset, length }) => credential.includes(text.slice(offset, offset + length)));
}

/** Credentials that `import` would lift and no rule has reported, such as one in an argument. */
function otherCredentials(servers: readonly ServerRecord[], reported: readonly Finding[]): Finding[] {
  const known = new Set(reported.filter((found) => found.secret).map(({ place }) => toPointer(place.path)));
  return servers.flatMap(({ id, value: entry, at }) =>
    liftCredentials(id, entry)
      .credentials.filter(({ path, value }) => !isPlaceholder(value) && !holdsToken(valueAt(entry, path), value))
      .map(({ path }) => at(...path))
      .filter((place) => !known.has(toPointer(place.path)))
      .map((place) =>
        finding(literalSecret, place, 'this looks like a credential', {
          secret: true,
          hint: USE_A_VARIABLE,
        }),
      ),
  );
}
