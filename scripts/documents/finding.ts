import { own, type Path, valueAt } from '../core/json.ts';
import type { Span } from '../core/span.ts';

export type Severity = 'error' | 'warning';

export interface RuleInfo {
  id: string;
  severity: Severity;
  /** What the rule reports and why, for docs/rules.md and SARIF. */
  summary: string;
  /** Settings cannot lower it, because going on would drop data or leak it. */
  mandatory?: true;
  /** It is newer than the first release, so it fails only `validate`: a registry that worked goes on working. */
  validateOnly?: true;
}

export interface Document {
  /** The name shown to users: relative to the registry root, or as they typed it. */
  file: string;
  /** The text as saved, less its BOM. */
  text: string;
  bom?: boolean;
  syntax: 'json' | 'yaml' | 'toml';
  /** It may be someone's own file, so no report shows anything in it that could be a key. */
  isPersonal?: boolean;
  /** Undefined when the text did not parse. */
  value: unknown;
  /** The value is one item of its file, such as a record in a list, and is checked apart from the others. */
  isItem?: boolean;
}

export type { Span };

/** Where a finding is. Lines and columns are worked out from this only when it is reported. */
export interface Place {
  document: Document;
  path: Path;
  /** Points at the key instead of its value. */
  key?: boolean;
  /** Points at raw text instead of a path. */
  span?: Span;
}

/** A change to the text at a finding's place. */
export type Respelling = { quote: true } | { value: string | number | boolean } | { key: string } | { text: string };

/** A change to the document's value, by paths from its top. */
export interface Rearrangement {
  remove?: Path;
  set: [path: Path, value: unknown][];
}

/** A change that cannot alter what the author meant. */
export type Fix = Respelling | Rearrangement;

export type Advice = Pick<Finding, 'hint' | 'fix'>;

export interface Finding {
  rule: RuleInfo;
  place: Place;
  message: string;
  hint?: string;
  /** The field of an entry that the hint asks for, so that a format without it can give its own advice. */
  fieldToSet?: string;
  fix?: Fix;
  /** Overrides the rule's severity for this case. */
  severity?: Severity;
  /** As for a rule, when an older rule has come to find more. Under a mandatory rule, only for a warning. */
  validateOnly?: true;
  /** The ids of the server and tool that were being checked, for waivers. Without it, its place tells. */
  about?: { server?: string; tool?: string };
  /** The other half of a clash. */
  related?: Place;
  /** The value here is a secret, so no report may show it. */
  secret?: boolean;
}

export function finding(
  rule: RuleInfo,
  place: Place,
  message: string,
  more?: Omit<Finding, 'rule' | 'place' | 'message'>,
): Finding {
  return { rule, place, message, ...more };
}

/** A fix from one text to another. There is none in a translated format whose file spells the first differently. */
export function retyped({ document, path }: Place, from: string, to: string): Fix | undefined {
  return valueAt(document.value, path) === from ? { value: to } : undefined;
}

export type Severities = Readonly<Record<string, Severity | 'off'>>;

type Graded = Pick<Finding, 'rule' | 'severity' | 'validateOnly'>;

export function severityOf(found: Graded, severities?: Severities): Severity | 'off' {
  const configured = found.rule.mandatory ? undefined : own(severities, found.rule.id);
  return configured ?? found.severity ?? found.rule.severity;
}

/** Whether a finding stops the commands that use a registry, under that registry's severities. */
export function isBlockingWith(severities: Severities | undefined, found: Graded): boolean {
  return !found.validateOnly && !found.rule.validateOnly && severityOf(found, severities) === 'error';
}

/** Whether any finding of a rule could. No finding is more severe than its rule. */
export function mayBlockWith(severities: Severities | undefined, rule: RuleInfo): boolean {
  return isBlockingWith(severities, { rule });
}

/** Whether a finding blocks in a file that is read with no settings. */
export function isBlocking(found: Finding): boolean {
  return isBlockingWith(undefined, found);
}

export function keyOf(place: Place): Place {
  return { ...place, key: true };
}

/** The place of a file or folder as a whole. */
export function wholeFile(file: string): Place {
  return { document: { file, text: '', syntax: 'json', value: undefined }, path: [] };
}
