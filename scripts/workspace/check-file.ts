import { basename, dirname, resolve } from 'node:path';
import { valueAt } from '../core/json.ts';
import type { Document, Finding } from '../documents/finding.ts';
import { checkShape } from '../documents/shape.ts';
import type { ForeignServer } from '../formats/adapter.ts';
import type { Format } from '../formats/format.ts';
import { officialIds } from '../formats/official-id.ts';
import { readerOf } from '../formats/readers.ts';
import { type Entry, type Registry, registryOf, type ServerRecord } from '../model/registry.ts';
import { toServerId } from '../model/server-id.ts';
import { emptyRegistry } from '../rules/empty-registry.ts';
import { runRules } from '../rules/run.ts';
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
  return { registry, findings: [...ofFile, ...adapted] };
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
