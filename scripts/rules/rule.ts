import type { Document, Finding, Place, RuleInfo } from '../documents/finding.ts';
import type { Checked } from '../documents/shape.ts';
import type { SchemaGraph } from '../model/json-schema/graph.ts';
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

interface ServerSubject {
  server: ServerRecord;
  sources: SourceSubject[];
}

export interface SchemaSubject {
  graph: SchemaGraph;
  role: 'input' | 'output';
  /** Written by a server's own authors and kept in a lock, so a contributor cannot mend it. */
  upstream: boolean;
}

type Check<Subject> = (subject: Subject, report: ReportFinding, registry: Registry) => void;

/** A check over the loaded model. It has a method for each kind of thing it looks at. */
export interface Rule extends RuleInfo {
  registry?: Check<Registry>;
  document?: Check<Document>;
  server?: Check<ServerSubject>;
  source?: Check<SourceSubject>;
  tool?: Check<ToolRecord>;
  schema?: Check<SchemaSubject>;
}
