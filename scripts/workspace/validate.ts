import { type Diagnostic, toDiagnostics } from '../documents/diagnostic.ts';
import { type Finding, isBlockingWith } from '../documents/finding.ts';
import { ValidationError } from '../documents/validation-error.ts';
import type { Registry } from '../model/registry.ts';
import { toolsOf } from '../model/tools.ts';
import { runRules } from '../rules/run.ts';
import type { Drafts } from './disk.ts';
import { loadRegistry } from './load.ts';
import { findRoot } from './root.ts';
import { findStrayEntries } from './stray-entries.ts';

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

export function inspectRegistry(root: string, drafts?: Drafts): Inspection {
  const { registry, findings } = inspectOwnFiles(root, drafts);
  return { registry, findings: [...findings, ...findStrayEntries(root, registry.documents)] };
}

/** Nothing outside the registry's own files can stop a command, so one that only uses it looks no further. */
function inspectOwnFiles(root: string, drafts?: Drafts): Inspection {
  const { registry, findings } = loadRegistry(root, drafts);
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

/** A registry that has no blocking errors, with its other findings. */
export function inspectValidRegistry(root: string): Inspection {
  const { registry, findings } = inspectOwnFiles(root);
  const severities = registry.settings?.value.rules;
  if (findings.some((found) => isBlockingWith(severities, found))) {
    throw new ValidationError('the registry', toDiagnostics(findings, severities));
  }
  return { registry, findings };
}

export function loadValidRegistry(root: string): Registry {
  return inspectValidRegistry(root).registry;
}
