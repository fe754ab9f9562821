import { groupBy } from '../core/groups.ts';
import { isWithin } from '../core/json.ts';
import { didYouMean } from '../core/suggest.ts';
import { type Finding, finding, type Place, severityOf } from '../documents/finding.ts';
import type { Checked } from '../documents/shape.ts';
import { partOf } from '../documents/shape.ts';
import type { Registry } from '../model/registry.ts';
import { toolsOf } from '../model/tools.ts';
import type { Waiver } from '../model/types.generated.ts';
import { rulesOf } from './all.ts';
import { waiverRules } from './waiver-rules.ts';

/** Takes out the findings that a waiver silences, and adds what is wrong with the waivers themselves. */
export function applyWaivers(registry: Registry, all: Finding[]): { findings: Finding[]; waived: Finding[] } {
  const { settings } = registry;
  if (!settings?.value.waivers) return { findings: all, waived: [] };
  const today = new Date().toISOString().slice(0, 10);
  const shown = all.filter((found) => severityOf(found, settings.value.rules) !== 'off');
  const byRule = groupBy(shown, ({ rule }) => rule.id);
  const waived = new Set<Finding>();
  const lapsed = new Map<Finding, string>();
  const faults: Finding[] = [];

  for (const index of settings.value.waivers.keys()) {
    const waiver = partOf<Waiver>(settings, 'waivers', index);
    // Without its "until" or its "tool", it would silence more than was meant.
    if (waiver.lost()) continue;
    const mistake = mistakeIn(waiver, registry);
    if (mistake) {
      faults.push(mistake);
      continue;
    }
    const { rule, until = today } = waiver.value;
    const covered = (byRule.get(rule) ?? []).filter(coveredBy(waiver.value, registry));
    if (covered.length === 0) faults.push(...unused(waiver, registry));
    for (const found of covered) {
      if (until < today) lapsed.set(found, until);
      else waived.add(found);
    }
  }
  const findings = all.filter((found) => !waived.has(found)).map((found) => withLapse(found, lapsed.get(found)));
  return { findings: [...findings, ...faults], waived: [...waived] };
}

/** A lapse fails only `validate`, so that no launcher stops at midnight. */
function withLapse(found: Finding, until: string | undefined): Finding {
  if (until === undefined) return found;
  return { ...found, message: `${found.message}; its waiver expired after ${until}`, validateOnly: true };
}

function mistakeIn({ value: { rule: id }, at }: Checked<Waiver>, { settings }: Registry): Finding | undefined {
  const rules = rulesOf(settings?.value);
  const rule = rules.find((known) => known.id === id);
  if (rule?.mandatory) return finding(waiverRules.invalid, at('rule'), `"${id}" cannot be waived`);
  if (rule || settings?.lost('policy')) return undefined;
  const ids = rules.map((known) => known.id);
  const hint = didYouMean(id, ids) ?? didYouMean(`policy/${id}`, ids);
  return finding(waiverRules.invalid, at('rule'), `there is no rule "${id}"`, { hint });
}

/** Only the present id counts: any entry could claim a former one, and so excuse itself. */
function coveredBy({ server, tool }: Waiver, registry: Registry): (found: Finding) => boolean {
  const tools = toolsOf(registry).filter(
    (one) =>
      (one.server?.id ?? one.id) === server && (tool === undefined || tool === one.id || tool === one.listedName),
  );
  const servers = tool === undefined ? registry.servers.filter(({ id }) => id === server) : [];
  const parts = [...servers.flatMap((one) => [one, one.lock]), ...tools.flatMap((one) => [one.declared, one.locked])];
  const places = parts.flatMap((part) => (part ? [part.at()] : []));
  return ({ about, place }) => {
    if (!about) return places.some((outer) => contains(outer, place));
    return (tool === undefined && about.server === server) || tools.some(({ id }) => id === about.tool);
  };
}

function contains(outer: Place, { document, path }: Place): boolean {
  return outer.document === document && isWithin(path, outer.path);
}

function unused({ value: { server, rule }, at }: Checked<Waiver>, registry: Registry): Finding[] {
  // What cannot be read, or judged, may still need it.
  const isUnjudged = rule.startsWith('policy/') && registry.settings?.lost('policy');
  if (registry.hasUnreadIds || registry.unreadIds.has(server) || isUnjudged) return [];
  const ids = registry.servers.map(({ id }) => id);
  const guess = ids.includes(server) ? undefined : didYouMean(server, ids);
  return [
    finding(waiverRules.unused, at(), `this waiver silences no ${rule} finding of ${server}`, {
      hint: guess ?? 'remove it',
    }),
  ];
}
