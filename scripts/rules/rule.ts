import type { Path } from '../core/json.ts';
import type { Document, Finding, Place, RuleInfo } from '../documents/finding.ts';
import type { Checked } from '../documents/shape.ts';
import type { SchemaGraph } from '../model/json-schema/graph.ts';
import type { Invocation } from '../model/launch/invocation.ts';
import type { SourceValue } from '../model/launch/source-values.ts';
import type { Registry, ServerRecord } from '../model/registry.ts';
import type { ToolRecord } from '../model/tools.ts';
import type { Source } from '../model/types.generated.ts';

export type ReportFinding = (place: Place, message: string, more?: Omit<Finding, 'rule' | 'place' | 'message'>) => void;

export interface SourceSubject extends Checked<Source> {
  server: ServerRecord;
  /** Its strings that may use inputs. */
  values: SourceValue[];
}

/** A source as it would run. */
export interface LaunchSubject extends Omit<SourceSubject, 'at'> {
  /** `written` uses no default or choice. A source that does is seen `unfilled`, then `filled` with each of them. */
  stage: 'written' | 'unfilled' | 'filled';
  invocation: Invocation | undefined;
}

/** The path is from the source down to the value. */
export type ReportAtPath = (path: Path, message: string, more?: Parameters<ReportFinding>[2]) => void;

interface ServerSubject {
  server: ServerRecord;
  sources: SourceSubject[];
}

export interface SchemaSubject {
  graph: SchemaGraph;
  role: 'input' | 'output';
  /** Written by a server's own authors and kept in a lock, so a contributor cannot mend it. */
  upstream: boolean;
  /** The first tool that uses it. */
  tool: ToolRecord;
}

export function ownerOfTool({ id, server }: ToolRecord): Finding['about'] {
  return { server: server?.id, tool: id };
}

/** All that a check of one server or tool may see besides it. `validate --cache` relies on there being no more. */
export type Surroundings = Pick<Registry, 'files' | 'taxonomy'>;

type Check<Subject, Context = Registry> = (subject: Subject, report: ReportFinding, context: Context) => void;

/** A check over the loaded model. It has a method for each kind of thing it looks at. */
export interface Rule extends RuleInfo {
  registry?: Check<Registry>;
  document?: Check<Document, unknown>;
  server?: Check<ServerSubject, Surroundings>;
  source?: Check<SourceSubject, Surroundings>;
  launch?: (subject: LaunchSubject, report: ReportAtPath, surroundings: Surroundings) => void;
  tool?: Check<ToolRecord, Surroundings>;
  schema?: Check<SchemaSubject>;
}
