// What a policy sees of servers, sources and tools: their catalog form, with the fields that are derived for it.
import { groupBy } from '../../core/groups.ts';
import { isObject, type JsonObject, type Path, valueAt } from '../../core/json.ts';
import type { Finding, Place } from '../../documents/finding.ts';
import { catalogTool, lockedServer } from '../../model/catalog.ts';
import { fetchesOf } from '../../model/launch/fetches.ts';
import { hostsOf } from '../../model/launch/hosts.ts';
import { invocationOf } from '../../model/launch/invocation.ts';
import { formsOf } from '../../model/launch/variants.ts';
import { normalPath, type Registry, type ServerRecord } from '../../model/registry.ts';
import { type ToolRecord, toolsOf } from '../../model/tools.ts';
import type { CatalogTool, Source } from '../../model/types.generated.ts';
import { ownerOfTool } from '../rule.ts';
import type { SubjectKind } from './fields.ts';

/** The fields that a tool takes from its server. */
const INHERITED = ['domain', 'status', 'safety_level', 'tags', 'notes'];

/** A host that the user may set freely. */
export const ANY_HOST = Symbol('any host');

/** Several values that one place may have, such as a source with each of its choices. */
export class Alternatives {
  readonly values: readonly unknown[];

  constructor(values: readonly unknown[]) {
    this.values = values;
  }
}

/** A derived value, with the path from its parent to the field that it was read from. */
export class Derived {
  readonly value: unknown;
  readonly path: Path;

  constructor(value: unknown, path: Path) {
    this.value = value;
    this.path = path;
  }
}

export interface Subject {
  label: string;
  about: Finding['about'];
  facts: unknown;
  /** Where the file has this field, or else where the subject is. */
  placeOf(path: Path): Place;
  /** Whether this field is missing because of an error, which has been reported. */
  lost(steps: readonly string[]): boolean;
}

export function subjectsOf(registry: Registry): Record<SubjectKind, Subject[]> {
  const inline = (path: string | null | undefined): JsonObject | undefined => {
    const schema =
      path && registry.files?.inspect(path).kind === 'file' && registry.files.schema(normalPath(path)).value;
    return isObject(schema) ? schema : undefined;
  };
  const tools = toolsOf(registry).map((record) => ({ record, tool: catalogTool(record, inline) }));
  const toolsByServer = groupBy(tools, ({ record }) => record.server);
  const servers = new Map<ServerRecord | undefined, Subject>();
  const sources: Subject[] = [];
  for (const record of registry.servers) {
    const server = lockedServer(record, toolsByServer.get(record)?.map(({ tool }) => tool) ?? []);
    const variants = server.sources.map((source) => sourceFacts(source, record));
    const sourceList = variants.map((list) => new Alternatives(list));
    const facts = { ...server, locked: record.lock !== undefined, tools: record.value.tools, sources: sourceList };
    const subject = serverSubject(record, facts);
    servers.set(record, subject);
    for (const [index, list] of variants.entries()) sources.push(sourceSubject(record, index, list, subject));
  }
  return {
    server: [...servers.values()],
    source: sources,
    tool: tools.map(({ record, tool }) => toolSubject(record, tool, servers.get(record.server))),
  };
}

/** The source once for each default and choice. */
function sourceFacts(source: Source, { value: { inputs } }: ServerRecord): JsonObject[] {
  return formsOf(source, inputs).map((variant) => {
    const invocation = invocationOf(variant.source, variant.values);
    const hosts = hostsOf(variant.source, invocation).map(({ name, path }) => new Derived(name ?? ANY_HOST, path));
    const loose = fetchesOf(variant.source, invocation).find(({ isPinned }) => !isPinned);
    const host = hosts.length > 0 ? new Alternatives(hosts) : undefined;
    return { ...variant.source, host, pinned: new Derived(!loose, loose?.path ?? []) };
  });
}

function serverSubject({ id, value, at, lost }: ServerRecord, facts: JsonObject): Subject {
  return {
    label: id,
    about: { server: id },
    facts,
    placeOf: (path) => (valueAt(value, path) === undefined ? at() : at(...path)),
    lost: ([field = '']) => lost(field),
  };
}

function sourceSubject(record: ServerRecord, index: number, variants: JsonObject[], server: Subject): Subject {
  const source = record.value.sources?.[index];
  const own = record.at('sources', index);
  return {
    label: `the ${source?.type} source of ${record.id}`,
    about: server.about,
    facts: new Alternatives(variants.map((facts) => ({ ...facts, server: server.facts }))),
    placeOf(path) {
      if (path[0] === 'server') return server.placeOf(path.slice(1));
      return valueAt(source, path) === undefined ? own : record.at('sources', index, ...path);
    },
    lost: (steps) => (steps[0] === 'server' ? server.lost(steps.slice(1)) : record.lost('sources', index)),
  };
}

function toolSubject(record: ToolRecord, tool: CatalogTool, server: Subject | undefined): Subject {
  const { declared, locked, idPlace } = record;
  return {
    label: `the tool ${tool.id}`,
    about: ownerOfTool(record),
    facts: { ...tool, server: server?.facts },
    placeOf(path) {
      if (path[0] === 'server') return server?.placeOf(path.slice(1)) ?? idPlace;
      for (const part of [declared, locked])
        if (part && valueAt(part.value, path) !== undefined) return part.at(...path);
      // The contributor mends an inherited field in the entry.
      const isInherited = INHERITED.includes(String(path[0])) && valueAt(record.server?.value, path) !== undefined;
      return isInherited && server ? server.placeOf(path) : idPlace;
    },
    lost: (steps) =>
      Boolean(declared?.lost(steps[0] ?? '') || server?.lost(steps[0] === 'server' ? steps.slice(1) : steps)),
  };
}
