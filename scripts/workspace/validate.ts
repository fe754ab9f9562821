import { resolve } from 'node:path';
import { RosterError } from '../core/errors.ts';
import { countOf } from '../core/suggest.ts';
import { writeFiles } from '../core/write.ts';
import { type Diagnostic, severityOf, toDiagnostics } from '../documents/diagnostic.ts';
import type { Finding } from '../documents/finding.ts';
import { applyFixes } from '../documents/fix.ts';
import type { Registry } from '../model/registry.ts';
import { toolsOf } from '../model/tools.ts';
import { runRules } from '../rules/run.ts';
import { loadRegistry } from './load.ts';
import { findRoot } from './root.ts';

/** A model and everything that is wrong with it. */
export interface Inspection {
  registry: Registry;
  findings: Finding[];
}

/** What `validate --format json` prints. */
export interface Validation {
  ok: boolean;
  counts: { servers: number; tools: number; errors: number; warnings: number };
  diagnostics: Diagnostic[];
}

/** Thrown where a catalog or generated files are asked of input that has errors. */
export class ValidationError extends RosterError {
  override name = 'ValidationError';
  readonly diagnostics: Diagnostic[];

  constructor(subject: string, diagnostics: Diagnostic[]) {
    const errors = diagnostics.filter(({ severity }) => severity === 'error');
    super(`${subject} has ${countOf(errors.length, 'error')}`);
    this.diagnostics = errors;
  }
}

export function inspectRegistry(root: string): Inspection {
  const { registry, findings } = loadRegistry(root);
  const ruleFindings = runRules(registry);
  return { registry, findings: [...findings, ...ruleFindings] };
}

export function toValidation({ registry, findings }: Inspection, strict = false): Validation {
  const diagnostics = toDiagnostics(findings, registry.settings?.value.rules);
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const warnings = diagnostics.length - errors;
  const counts = { servers: registry.servers.length, tools: toolsOf(registry).length, errors, warnings };
  return { ok: errors === 0 && !(strict && warnings > 0), counts, diagnostics };
}

/** Checks a registry, offline. With `strict`, a warning also makes it not `ok`. */
export function validate(options: { root?: string; strict?: boolean } = {}): Validation {
  return toValidation(inspectRegistry(findRoot(options.root)), options.strict);
}

/** The model of a registry that has no errors. `subject` is what the error calls it otherwise. */
export function loadValidRegistry(root: string, subject = 'the registry'): Registry {
  const { registry, findings } = inspectRegistry(root);
  const severities = registry.settings?.value.rules;
  if (findings.some((found) => severityOf(found, severities) === 'error')) {
    throw new ValidationError(subject, toDiagnostics(findings, severities));
  }
  return registry;
}

// A file shows one syntax error at a time, so each needs a round of its own.
const MAX_FIX_ROUNDS = 100;

/** Applies safe fixes until none is left. Findings name their files relative to `folder`, or absolutely. */
export function inspectAndFix(inspect: () => Inspection, folder: string): Inspection & { fixed: number } {
  let fixed = 0;
  for (let round = 0; ; round++) {
    const inspection = inspect();
    const byFile = new Map<string, Finding[]>();
    for (const found of inspection.findings) {
      if (!found.fix || severityOf(found, inspection.registry.settings?.value.rules) === 'off') continue;
      const { file } = found.place.document;
      if (!byFile.get(file)?.push(found)) byFile.set(file, [found]);
    }
    if (byFile.size === 0 || round === MAX_FIX_ROUNDS) return { ...inspection, fixed };
    writeFiles(
      [...byFile].map(([file, findings]) => {
        const { text, applied } = applyFixes((findings[0] as Finding).place.document, findings);
        fixed += applied;
        return [resolve(folder, file), text];
      }),
    );
  }
}
