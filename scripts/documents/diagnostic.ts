import { compareText, toPointer } from '../core/json.ts';
import { maskSecrets } from '../secrets/masking.ts';
import { type Excerpt, excerptAt } from './excerpt.ts';
import { type Finding, type Place, type Severities, type Severity, severityOf } from './finding.ts';
import { type Position, pathAt, positionAt, spanOf } from './locate.ts';
import { redactionsFor } from './redaction.ts';

/** A problem at a place in a file. Lines and columns count from 1, and no field holds a secret. */
export interface Diagnostic {
  rule: string;
  severity: Severity;
  message: string;
  file: string;
  line: number;
  column: number;
  /** A JSON pointer to the value. */
  pointer: string;
  hint?: string;
  /** Set when `validate --fix` can mend it. */
  fixable?: true;
  /** The other half of a clash. */
  related?: { file: string; line: number; column: number };
}

// Kept beside the diagnostics so that they stay plain JSON.
const excerpts = new WeakMap<object, () => Excerpt | undefined>();

const ends = new WeakMap<object, () => Position>();

/** Where the text of a diagnostic, or of its `related` place, ends. */
export function endOf(located: object): Position | undefined {
  return ends.get(located)?.();
}

/** The masked source line of a diagnostic, or of its `related` place. */
export function excerptOf(located: object): Excerpt | undefined {
  return excerpts.get(located)?.();
}

/** Locates, masks and sorts findings, applying the registry's severities. */
export function toDiagnostics(findings: readonly Finding[], severities?: Severities): Diagnostic[] {
  const redactionOf = redactionsFor(findings);
  const locate = <T extends object>(place: Place, complete: (position: NonNullable<Diagnostic['related']>) => T): T => {
    const { document } = place;
    const span = spanOf(place);
    const { line, column } = positionAt(document, span.offset);
    const located = complete({ file: maskSecrets(document.file), line, column });
    excerpts.set(located, () => excerptAt(document, span, redactionOf(document).spans));
    ends.set(located, () => positionAt(document, span.offset + span.length));
    return located;
  };

  // Once a value is known to be a secret, nothing else about it is worth saying.
  const spotOf = ({ place }: Finding): string => `${place.document.file}:${spanOf(place).offset}`;
  const secretErrors = new Set(findings.filter((found) => found.secret && found.rule.mandatory).map(spotOf));

  const diagnostics = new Map<string, Diagnostic>();
  for (const found of findings) {
    const severity = severityOf(found, severities);
    if (severity === 'off' || (!found.secret && secretErrors.has(spotOf(found)))) continue;
    const { document, span, path } = found.place;
    const { maskAt, maskKey } = redactionOf(document);
    const mask = (text: string): string => maskAt(found.place, text);
    const steps = span ? pathAt(document, span.offset) : path;
    const diagnostic = locate<Diagnostic>(found.place, (position) => ({
      rule: found.rule.id,
      severity,
      message: mask(found.message),
      ...position,
      pointer: toPointer(steps.map((step) => maskKey(String(step)))),
      ...(found.hint && { hint: mask(found.hint) }),
      ...(found.fix && { fixable: true }),
      ...(found.related && { related: locate(found.related, (other) => other) }),
    }));
    // A YAML anchor or a schema file that is used twice still holds one mistake.
    const { file, line, column, rule, message } = diagnostic;
    const identity = [file, line, column, rule, message].join('\0');
    if (!diagnostics.has(identity)) diagnostics.set(identity, diagnostic);
  }
  return [...diagnostics.values()].sort(
    (a, b) => compareText(a.file, b.file) || a.line - b.line || a.column - b.column || compareText(a.rule, b.rule),
  );
}
