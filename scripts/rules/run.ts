import { type Document, type Finding, finding } from '../documents/finding.ts';
import { schemaFile, schemaGraph } from '../model/json-schema/graph.ts';
import { valuesOf } from '../model/launch/source-values.ts';
import { normalPath, type Registry, type RegistryFiles, type ServerRecord } from '../model/registry.ts';
import { type ToolRecord, toolsOf } from '../model/tools.ts';
import { rules } from './index.ts';
import { runPolicy } from './policy/run.ts';
import { ownerOfTool, type ReportFinding, type Rule, type SchemaSubject, type SourceSubject } from './rule.ts';
import { launchChecker } from './run-launch.ts';

type Scope = 'registry' | 'document' | 'server' | 'source' | 'tool' | 'schema';
type SubjectOf<S extends Scope> = Parameters<NonNullable<Rule[S]>>[0];

/** Which entries need no second look. */
export interface PassedEntries {
  has(entry: Document): boolean;
  /** Its server's own checks found nothing, and looked at no other path. */
  add(entry: Document): void;
}

/** Runs every rule. Those that need a taxonomy or files keep quiet when the registry has none. */
export function runRules(given: Registry, passed?: PassedEntries): Finding[] {
  const findings: Finding[] = [];
  let looks = 0;
  const registry = passed && given.files ? { ...given, files: watched(given.files, () => looks++) } : given;
  let about: Finding['about'];
  const checker = <S extends Scope>(scope: S): ((subject: SubjectOf<S>) => void) => {
    const checks = rules.flatMap((rule) => {
      const check = rule[scope] as
        | ((subject: SubjectOf<S>, report: ReportFinding, registry: Registry) => void)
        | undefined;
      const report: ReportFinding = (place, message, more) =>
        findings.push(finding(rule, place, message, { ...more, about }));
      return check ? [{ check, report }] : [];
    });
    return (subject) => {
      for (const { check, report } of checks) check(subject, report, registry);
    };
  };

  const [checkServer, checkSource] = [checker('server'), checker('source')];
  const checkLaunch = launchChecker(rules, registry);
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
    if (findings.length + looks === before) passed?.add(entry);
  }
  const [checkTool, checkSchema] = [checker('tool'), checker('schema')];
  const seen = new Set<string>();
  for (const tool of toolsOf(registry)) {
    about = ownerOfTool(tool);
    checkTool(tool);
    for (const schema of schemasOf(tool, registry, seen)) checkSchema(schema);
  }
  about = undefined;
  checker('registry')(registry);
  for (const found of runPolicy(registry)) findings.push(found);
  // Last, because following references adds schema files to the documents.
  registry.documents.filter((document) => !passed?.has(document)).forEach(checker('document'));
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

function schemasOf(tool: ToolRecord, { files }: Registry, seen: Set<string>): SchemaSubject[] {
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
