import { type Document, type Finding, finding, mayBlockWith, type Severities } from '../documents/finding.ts';
import { schemaFile, schemaGraph } from '../model/json-schema/graph.ts';
import { valuesOf } from '../model/launch/source-values.ts';
import { normalPath, type Registry, type RegistryFiles, type ServerRecord } from '../model/registry.ts';
import { type ToolRecord, toolsOf } from '../model/tools.ts';
import { rules } from './index.ts';
import { runPolicy } from './policy/run.ts';
import {
  ownerOfTool,
  type ReportFinding,
  type Rule,
  type SchemaSubject,
  type SourceSubject,
  type Surroundings,
} from './rule.ts';
import { launchChecker } from './run-launch.ts';

type Scope = 'registry' | 'document' | 'server' | 'source' | 'tool' | 'schema';
type ArgumentsOf<S extends Scope> = Parameters<NonNullable<Rule[S]>>;

/** Which entries need no second look. */
export interface PassedEntries {
  has(entry: Document): boolean;
  /** The checks of its server and its tools found nothing, and looked at no other path. */
  add(entry: Document): void;
}

export interface RunOptions {
  passed?: PassedEntries;
  /** Leaves out the checks that cannot stop a command under these severities. Other findings may still be given. */
  blockingUnder?: Severities;
}

/** Runs every rule. Those that need a taxonomy or files keep quiet when the registry has none. */
export function runRules(registry: Registry, { passed, blockingUnder }: RunOptions = {}): Finding[] {
  const chosen = blockingUnder ? rules.filter((rule) => mayBlockWith(blockingUnder, rule)) : rules;
  const findings: Finding[] = [];
  let about: Finding['about'];
  const checker = <S extends Scope>(scope: S, context: ArgumentsOf<S>[2]): ((subject: ArgumentsOf<S>[0]) => void) => {
    const checks = chosen
      .filter((rule) => rule[scope])
      .map((rule) => {
        const report: ReportFinding = (place, message, more) =>
          findings.push(finding(rule, place, message, { ...more, about }));
        return { check: rule[scope] as (subject: unknown, report: ReportFinding, context: unknown) => void, report };
      });
    return (subject) => {
      for (const { check, report } of checks) check(subject, report, context);
    };
  };

  // An entry passes when its checks add to neither the findings nor the looks at other paths.
  let looks = 0;
  const passing = new Set<Document>();
  const files = registry.files && watched(registry.files, () => looks++);
  const surroundings: Surroundings = { files, taxonomy: registry.taxonomy };

  const [checkServer, checkSource] = [checker('server', surroundings), checker('source', surroundings)];
  const checkLaunch = launchChecker(chosen, surroundings, { withVariants: !blockingUnder });
  for (const server of registry.servers) {
    const entry = server.idPlace.document;
    if (passed?.has(entry)) continue;
    const before = findings.length + looks;
    about = { server: server.id };
    const sources = sourcesOf(server);
    checkServer({ server, sources });
    for (const source of sources) {
      checkSource(source);
      for (const found of checkLaunch(source)) findings.push(found);
    }
    if (passed && findings.length + looks === before) passing.add(entry);
  }

  const [checkTool, checkSchema] = [checker('tool', surroundings), checker('schema', registry)];
  const seen = new Set<string>();
  for (const tool of toolsOf(registry)) {
    const entry = tool.server?.idPlace.document;
    const isOfEntry = entry !== undefined && (!tool.declared || tool.idPlace.document === entry);
    if (isOfEntry && passed?.has(entry)) continue;
    const before = findings.length + looks;
    about = ownerOfTool(tool);
    checkTool(tool);
    for (const schema of schemasOf(tool, files, seen)) checkSchema(schema);
    if (entry && (!isOfEntry || findings.length + looks > before)) passing.delete(entry);
  }
  for (const entry of passing) passed?.add(entry);

  about = undefined;
  checker('registry', registry)(registry);
  if (!blockingUnder) for (const found of runPolicy(registry)) findings.push(found);
  // Last, because following references adds schema files to the documents.
  registry.documents.filter((document) => !passed?.has(document)).forEach(checker('document', undefined));
  return findings;
}

function watched(files: RegistryFiles, onLook: () => void): RegistryFiles {
  return {
    inspect(path) {
      onLook();
      return files.inspect(path);
    },
    schema(path) {
      onLook();
      return files.schema(path);
    },
  };
}

function sourcesOf(server: ServerRecord): SourceSubject[] {
  return (server.value.sources ?? []).map((value, index) => ({
    value,
    server,
    values: valuesOf(value),
    at: (...path) => server.at('sources', index, ...path),
    lost: (...path) => server.lost('sources', index, ...path),
  }));
}

function schemasOf(tool: ToolRecord, files: RegistryFiles | undefined, seen: Set<string>): SchemaSubject[] {
  const { declared, locked } = tool;
  const subjects: SchemaSubject[] = [];
  for (const role of ['input', 'output'] as const) {
    const value = locked?.value[`${role}Schema`];
    if (locked && value) {
      const graph = schemaGraph({ value, at: (...path) => locked.at(`${role}Schema`, ...path) });
      subjects.push({ graph, role, upstream: true, tool });
    }
    const path = declared?.value[`${role}_schema`];
    if (!path || seen.has(`${role} ${path}`) || files?.inspect(path).kind !== 'file') continue;
    seen.add(`${role} ${path}`);
    subjects.push({ graph: schemaGraph(schemaFile(files, normalPath(path)), files), role, upstream: false, tool });
  }
  return subjects;
}
