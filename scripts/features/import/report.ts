import { type Finding, finding, type Place } from '../../documents/finding.ts';
import { redactionsFor } from '../../documents/redaction.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import { maskSecrets } from '../../secrets/masking.ts';

export interface Refusal {
  /** The server as its file calls it, and the file. */
  source: string;
  reason: string;
}

/** What an import has to say. Only what stops a server is an error. */
export class ImportLog {
  readonly refused: Refusal[] = [];
  readonly findings: Finding[] = [];
  readonly #redactionOf = redactionsFor([]);

  /** `secrets` are values that the messages must not repeat. */
  warn(findings: readonly Finding[], secrets: readonly string[] = []): void {
    for (const found of findings) this.#add(found, 'warning', secrets);
  }

  /** Refuses the server called `label`, or with no label the whole file. The first finding is the reason. */
  refuse(label: string | undefined, place: Place, causes: readonly Finding[], secrets: readonly string[] = []): void {
    const { file } = place.document;
    const [{ message, hint } = { message: 'it cannot be read' }] = causes.map((found) =>
      this.#add(found, 'error', secrets),
    );
    const source = this.#redactionOf(place.document).maskKey(label === undefined ? file : `${label} (${file})`);
    const reason = hint === undefined ? message : `${message}; ${hint}`;
    const cause = causes[0]?.place ?? place;
    this.refused.push({ source, reason: this.#redactionOf(cause.document).maskAt(cause, reason) });
  }

  #add(found: Finding, severity: Finding['severity'], secrets: readonly string[]): Pick<Finding, 'message' | 'hint'> {
    const [message, hint] = [maskSecrets(found.message, secrets), found.hint && maskSecrets(found.hint, secrets)];
    this.findings.push({ ...found, severity, message, hint, fix: undefined });
    return { message, hint };
  }
}

/** A reason to refuse a server that is no mistake in its file. */
export function refusal(place: Place, message: string, hint?: string): Finding {
  return finding(formatRules.refused, place, message, { hint });
}
