import { UsageError } from '../../core/errors.ts';
import { didYouMean } from '../../core/suggest.ts';
import { countOf, listOf } from '../../core/words.ts';
import { finding } from '../../documents/finding.ts';
import type { Domain, SafetyLevel, Status } from '../../model/types.generated.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import type { Candidate } from './candidate.ts';
import { refusal } from './report.ts';

/** The curator's decisions, for entries whose files do not make them. */
export interface Classification {
  domain?: string;
  status?: Status;
  safetyLevel?: SafetyLevel;
}

export interface ClassifyOptions extends Classification {
  /** Adds categories to the taxonomy, where `domain` would otherwise replace them. */
  addDomains?: boolean;
  /** Asks a person for what is missing. Without it, that is a usage error. */
  ask?: (missing: (keyof Classification)[], domains: readonly Domain[]) => Promise<Classification>;
}

const DOMAIN_ID = /^[a-z][a-z0-9_]*$/;
const FLAGS = { domain: '--domain', status: '--status', safetyLevel: '--safety-level' };

/** Gives each new entry a domain, a status and a safety level, or refuses it. Nothing is guessed. */
export async function classify(
  candidates: readonly Candidate[],
  domains: readonly Domain[],
  options: ClassifyOptions,
): Promise<void> {
  const ids = new Set(domains.map(({ id }) => id));
  const fits = (domain: string | undefined): boolean =>
    domain !== undefined && (ids.has(domain) || (options.addDomains === true && DOMAIN_ID.test(domain)));
  if (options.domain !== undefined && !fits(options.domain)) {
    const advice = DOMAIN_ID.test(options.domain)
      ? 'add it with --add-domains'
      : 'a domain has lower-case letters, digits and "_"';
    throw new UsageError(
      `"${options.domain}" is not a domain in the taxonomy`,
      didYouMean(options.domain, ids) ?? advice,
    );
  }

  const lacks: Record<keyof Classification, (candidate: Candidate) => boolean> = {
    // With no one to ask, a category that does not fit refuses only its own server.
    domain: ({ entry }) => (options.ask && ids.size > 0 ? !fits(entry.domain) : entry.domain === undefined),
    status: ({ entry }) => entry.status === undefined,
    safetyLevel: ({ entry }) => entry.safety_level === undefined,
  };
  const missing = (Object.keys(lacks) as (keyof Classification)[]).filter(
    (key) => options[key] === undefined && candidates.some(lacks[key]),
  );
  if (missing.length > 0 && (!options.ask || (ids.size === 0 && missing.includes('domain')))) {
    const count = candidates.filter((candidate) => missing.some((key) => lacks[key](candidate))).length;
    const choices = missing.includes('domain') && ids.size > 0 ? `; the domains are ${listOf(ids)}` : '';
    throw new UsageError(
      `${countOf(count, 'server')} cannot be imported without ${listOf(missing.map((key) => FLAGS[key]))}`,
      `their files do not say, and it is never guessed${choices}`,
    );
  }
  const answers = missing.length > 0 ? await options.ask?.(missing, domains) : undefined;
  const given = { ...options, ...answers };

  for (const { entry, at, notes, refusals } of candidates) {
    entry.status ??= given.status;
    entry.safety_level ??= given.safetyLevel;
    entry.domain ??= given.domain;
    if (fits(entry.domain)) continue;
    const message = `the category "${entry.domain}" is not a domain in the taxonomy`;
    if (given.domain === undefined)
      refusals.push(refusal(at('domain'), message, 'add it with --add-domains, or replace it with --domain'));
    else notes.push(finding(formatRules.inferred, at('domain'), `${message}, so the domain is ${given.domain}`));
    entry.domain = given.domain;
  }
}
