import { isObject, type JsonObject, own } from '../../core/json.ts';
import { listOf } from '../../core/words.ts';
import { findServer } from '../../model/selection.ts';
import type { Catalog, Settings } from '../../model/types.generated.ts';
import { allRules } from '../../rules/all.ts';
import type { Side } from '../../workspace/snapshot.ts';
import { differs, type ReportChange, without } from './change.ts';
import { about, compareFields, type FieldClasses } from './fields.ts';
import { describeChange } from './quote.ts';

const LEVELS = ['off', 'warning', 'error'];

/** Compares what belongs to the registry as a whole. Every change to its settings needs review. */
export function diffSettings(base: Side, head: Side, report: ReportChange): void {
  const [before, after] = [base.catalog, head.catalog];
  const fields: FieldClasses<Catalog> = {
    version: 'skip',
    servers: 'skip',
    tools: 'skip',
    profiles: 'skip',
    domains: 'skip',
  };
  compareFields(before, after, fields, about('catalog', report));
  compareDomains(before, after, report);
  compareProfiles(before, after, report);
  if (base.settings && head.settings) compareUnpublished(base.settings, head.settings, report);
}

function compareDomains(before: Catalog, after: Catalog, report: ReportChange): void {
  const domains = new Map(before.domains.map((domain) => [domain.id, domain]));
  for (const domain of after.domains) {
    const old = domains.get(domain.id);
    const prose = { name: 'cosmetic', description: 'cosmetic', subdomains: 'cosmetic' } as const;
    if (old) compareFields(old, domain, prose, about(`domain ${domain.id}`, report));
    else report('additive', `new domain ${domain.id}`);
    domains.delete(domain.id);
  }
  for (const id of domains.keys()) report('review', `the domain ${id} was removed`);
}

function compareProfiles(before: Catalog, after: Catalog, report: ReportChange): void {
  for (const name of without(Object.keys(before.profiles), Object.keys(after.profiles))) {
    report('breaking', `the profile ${name} was removed`);
  }
  const currentIds = (ids: string[] = []): string[] => ids.map((id) => findServer(after, id)?.id ?? id);
  for (const [name, now] of Object.entries(after.profiles)) {
    const old = own(before.profiles, name);
    const lost = without(currentIds(old?.servers), currentIds(now.servers));
    const gained = without(currentIds(now.servers), currentIds(old?.servers));
    if (lost.length > 0) report('review', `the profile ${name} no longer has ${listOf(lost)}`);
    // For consumers it is an addition, which decides the bump. For a reviewer it hands servers to people.
    if (!old) report('additive', `new profile ${name}`);
    else if (gained.length > 0) report('additive', `the profile ${name} now has ${listOf(gained)}`);
    if (!old || gained.length > 0) {
      report('review', `whoever uses the profile ${name} gets ${listOf(gained) || 'no server'}`);
    }
    compareFields(old ?? { servers: [] }, now, { servers: 'skip' }, about(`profile ${name}`, report));
  }
}

/** The settings that a catalog does not hold. */
function compareUnpublished(before: Settings, after: Settings, report: ReportChange): void {
  const rest = (settings: Settings): JsonObject => {
    const {
      $schema: _schema,
      name: _name,
      namespace: _namespace,
      catalog_url: _url,
      profiles: _profiles,
      rules: _rules,
      ...others
    } = settings;
    return { ...others, lock: { text: settings.lock?.text ?? true } };
  };
  compareRules(before.rules ?? {}, after.rules ?? {}, report);
  compareMembers(rest(before), rest(after), [], about('settings', report));
}

/** Names the innermost member that differs, so that one word does not get lost in a large setting. */
function compareMembers(before: unknown, after: unknown, path: string[], report: ReportChange): void {
  if (isObject(before) && isObject(after)) {
    for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
      compareMembers(own(before, key), own(after, key), [...path, key], report);
    }
  } else if (differs(before, after)) report('review', describeChange(path.join('.'), before, after));
}

function compareRules(before: Record<string, string>, after: Record<string, string>, report: ReportChange): void {
  for (const id of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const [stated, nowStated] = [own(before, id), own(after, id)];
    if (stated === nowStated) continue;
    const usual = allRules.find((rule) => rule.id === id)?.severity ?? 'error';
    const [old, now] = [stated ?? usual, nowStated ?? usual];
    if (old === now) {
      // A stated level also binds the findings that a rule gives another level than its usual one.
      report('review', `the rule ${id} is ${nowStated ? 'now' : 'no longer'} set to ${now}, its usual level`);
    } else {
      const direction = LEVELS.indexOf(now) < LEVELS.indexOf(old) ? 'lowered' : 'raised';
      report('review', `the rule ${id} was ${direction} from ${old} to ${now}`);
    }
  }
}
