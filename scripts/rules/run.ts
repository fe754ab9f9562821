import { type Finding, finding } from '../documents/finding.ts';
import { schemaFile, schemaGraph } from '../model/json-schema/graph.ts';
import { valuesOf } from '../model/launch/source-values.ts';
import { normalPath, type Registry, type ServerRecord } from '../model/registry.ts';
import { type ToolRecord, toolsOf } from '../model/tools.ts';
import { rules } from './index.ts';
import type { ReportFinding, Rule, SchemaSubject, SourceSubject } from './rule.ts';
import { launchChecker } from './run-launch.ts';

type Scope = 'registry' | 'document' | 'server' | 'source' | 'tool' | 'schema';
type SubjectOf<S extends Scope> = Parameters<NonNullable<Rule[S]>>[0];

/** Runs every rule. Those that need a taxonomy or files keep quiet when the registry has none. */
export function runRules(registry: Registry): Finding[] {
  const findings: Finding[] = [];
  const checker = <S extends Scope>(scope: S): ((subject: SubjectOf<S>) => void) => {
    const checks = rules.flatMap((rule) => {
      const check = rule[scope] as
        | ((subject: SubjectOf<S>, report: ReportFinding, registry: Registry) => void)
        | undefined;
      const report: ReportFinding = (place, message, more) => findings.push(finding(rule, place, message, more));
      return check ? [{ check, report }] : [];
    });
    return (subject) => {
      for (const { check, report } of checks) check(subject, report, registry);
    };
  };

  const [checkServer, checkSource] = [checker('server'), checker('source')];
  const checkLaunch = launchChecker(rules, registry);
  for (const server of registry.servers) {
    const sources = sourcesOf(server);
    checkServer({ server, sources });
    for (const source of sources) {
      checkSource(source);
      for (const found of checkLaunch(source)) findings.push(found);
    }
  }
  const [checkTool, checkSchema] = [checker('tool'), checker('schema')];
  const seen = new Set<string>();
  for (const tool of toolsOf(registry)) {
    checkTool(tool);
    for (const schema of schemasOf(tool, registry, seen)) checkSchema(schema);
  }
  checker('registry')(registry);
  // Last, because following references adds schema files to the documents.
  registry.documents.forEach(checker('document'));
  return findings;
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

function schemasOf({ declared, locked }: ToolRecord, { files }: Registry, seen: Set<string>): SchemaSubject[] {
  const subjects: SchemaSubject[] = [];
  for (const role of ['input', 'output'] as const) {
    const value = locked?.value[`${role}Schema`];
    if (locked && value) {
      const graph = schemaGraph({ value, at: (...path) => locked.at(`${role}Schema`, ...path) });
      subjects.push({ graph, role, upstream: true });
    }
    const path = declared?.value[`${role}_schema`];
    if (!path || seen.has(`${role} ${path}`) || files?.inspect(path).kind !== 'file') continue;
    seen.add(`${role} ${path}`);
    subjects.push({ graph: schemaGraph(schemaFile(files, normalPath(path)), files), role, upstream: false });
  }
  return subjects;
}
