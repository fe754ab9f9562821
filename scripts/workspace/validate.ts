import { type Diagnostic, toDiagnostics } from '../documents/diagnostic.ts';
import { type Finding, isBlockingWith } from '../documents/finding.ts';
import { ValidationError } from '../documents/validation-error.ts';
import type { Registry } from '../model/registry.ts';
import { toolsOf } from '../model/tools.ts';
import { type PassedEntries, runRules } from '../rules/run.ts';
import { applyWaivers } from '../rules/waivers.ts';
import type { Drafts } from './disk.ts';
import { loadRegistry, type Recall } from './load.ts';
import { findRoot } from './root.ts';
import { findStrayEntries } from './stray-entries.ts';

/** A model and everything that is wrong with it. */
export interface Inspection {
  registry: Registry;
  findings: Finding[];
  /** Those that a waiver silences. */
  waived?: Finding[];
}

/** What `validate --format json` prints. */
export interface Validation {
  ok: boolean;
  counts: { servers: number; tools: number; errors: number; warnings: number; waived: number };
  diagnostics: Diagnostic[];
}

/** What an earlier run learnt. */
export interface EntryCache extends PassedEntries {
  recall: Recall;
}

export function inspectRegistry(root: string, drafts?: Drafts, cache?: EntryCache): Inspection {
  const { registry, findings, waived } = inspectOwnFiles(root, drafts, cache);
  return { registry, findings: [...findings, ...findStrayEntries(root, registry.documents)], waived };
}

/** Nothing outside the registry's own files can stop a command, so one that only uses it looks no further. */
function inspectOwnFiles(root: string, drafts?: Drafts, cache?: EntryCache): Inspection {
  const { registry, findings } = loadRegistry(root, drafts, cache?.recall);
  const ruleFindings = runRules(registry, { passed: cache });
  return { registry, ...applyWaivers(registry, [...findings, ...ruleFindings]) };
}

export function toValidation({ registry, findings, waived = [] }: Inspection, strict = false): Validation {
  const diagnostics = toDiagnostics(findings, registry.settings?.value.rules);
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const warnings = diagnostics.length - errors;
  const counts = {
    servers: registry.servers.length,
    tools: toolsOf(registry).length,
    errors,
    warnings,
    waived: toDiagnostics(waived).length,
  };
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

/** Runs only the checks that could stop a command. When one does, all of them run for the report. */
export function loadValidRegistry(root: string): Registry {
  const { registry, findings } = loadRegistry(root);
  const severities = registry.settings?.value.rules ?? {};
  const ruleFindings = runRules(registry, { blockingUnder: severities });
  const isBlocked = [...findings, ...ruleFindings].some((found) => isBlockingWith(severities, found));
  return isBlocked ? inspectValidRegistry(root).registry : registry;
}
