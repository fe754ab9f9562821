import { basename, dirname, resolve } from 'node:path';
import { toPointer, valueAt } from '../core/json.ts';
import { type Document, type Finding, finding } from '../documents/finding.ts';
import { checkShape } from '../documents/shape.ts';
import { liftCredentials } from '../formats/credentials.ts';
import { officialIds } from '../formats/official-id.ts';
import { READERS, type ServerFormat } from '../formats/readers.ts';
import { type Entry, type Registry, registryOf, type ServerRecord } from '../model/registry.ts';
import { toServerId } from '../model/server-id.ts';
import { literalSecret } from '../rules/literal-secret.ts';
import { runRules } from '../rules/run.ts';
import { shadowedSource } from '../rules/shadowed-source.ts';
import { unpinned } from '../rules/unpinned.ts';
import { isPlaceholder } from '../secrets/placeholders.ts';
import { findTokens } from '../secrets/tokens.ts';
import { type GivenFile, listsServers, type OwnFormat } from './given-files.ts';
import { readToolsRegistry } from './load.ts';
import type { Inspection } from './validate.ts';

const USE_A_VARIABLE = 'refer to a variable here instead';

type Parts = Partial<Registry> & { findings: Finding[] };

/** Checks one file on its own: by the rules of its format, then by those for the servers and tools in it. */
export function checkFile(
  { document, findings, format, companion }: GivenFile,
  taxonomy?: Registry['taxonomy'],
): Inspection {
  if (format === undefined) return { registry: registryOf({}), findings };
  const { findings: own, ...parts } = listsServers(format)
    ? readServers(format, document, companion?.document)
    : format === 'tools-registry'
      ? readTools(document)
      : readOwn(format, document);
  const documents = companion ? [document, companion.document] : [document];
  const registry = registryOf({ taxonomy, documents, ...parts });
  const silenced = (listsServers(format) && READERS[format].silences) || [];
  const ofRules = runRules(registry).filter(
    (found) =>
      found.rule.id !== 'empty-registry' &&
      !silenced.includes(found.rule.id) &&
      // Offering several addresses is normal in an official record.
      !(found.rule === shadowedSource && found.place.path.includes('remotes')),
  );
  const all = [
    ...findings,
    ...(companion?.findings ?? []),
    ...own,
    ...(format === 'mcp-servers' ? ofRules.map(forClientFile) : ofRules),
  ];
  return { registry, findings: listsServers(format) ? [...all, ...otherCredentials(registry.servers, all)] : all };
}

/** The rules advise in terms of an entry, but a client's file has no inputs and no "version". */
function forClientFile(found: Finding): Finding {
  if (found.rule === literalSecret) return { ...found, hint: USE_A_VARIABLE };
  const isUnpinnedPackage = found.rule === unpinned && found.hint?.includes('"version"');
  return isUnpinnedPackage ? { ...found, hint: 'name an exact version, as in package@1.2.3' } : found;
}

function readServers(format: ServerFormat, document: Document, companion: Document | undefined): Parts {
  const { foreignServers = [], findings } = READERS[format].read(document, companion);
  const translations = foreignServers.map(({ label, release, translate }) =>
    // A manager file can be read in place, so its keys have to be ids as they are.
    translate(release ? officialIds(release.name)[0] : format === 'manager' ? label : toServerId(label)),
  );
  return {
    servers: translations.map(({ server }) => server),
    findings: [...findings, ...translations.flatMap((translation) => translation.findings)],
  };
}

function readTools(document: Document): Parts {
  const { tools = [], findings } = readToolsRegistry(document);
  return { tools, findings };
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
