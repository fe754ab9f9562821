import { isDeepStrictEqual } from 'node:util';
import { lt, valid } from 'semver';
import { compact, own, type Path } from '../../core/json.ts';
import { type Finding, finding } from '../../documents/finding.ts';
import { parseImage } from '../../model/launch/image.ts';
import { inputsUsedBy } from '../../model/launch/source-values.ts';
import type { Entry } from '../../model/registry.ts';
import { inputsOf, parseTemplate } from '../../model/template.ts';
import type { Input, Source } from '../../model/types.generated.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import type { Candidate } from './candidate.ts';
import { identityOf } from './identify.ts';

const UPDATED = ['version', 'inputs', 'sources'];
const RELEASE_FIELDS = ['version', 'image', 'ref', 'sha256'];

/** How an incoming source is paired with an old one, surest first. */
const LIKENESSES: ((a: Source, b: Source) => boolean)[] = [
  isDeepStrictEqual,
  (a, b) => identityOf(a) === identityOf(b),
  (a, b) => a.type === b.type,
];

type Say = (rule: 'kept' | 'dropped', message: string) => void;

/** An existing entry with a candidate's sources, their inputs and its version. The rest is the curator's. */
export function merge(existing: Entry, { entry: incoming, at }: Candidate): { entry: Entry; notes: Finding[] } {
  const notes: Finding[] = [];
  const keep = (...path: Path): void => {
    notes.push(finding(formatRules.kept, at(...path), `"${path.join('.')}" stays as the entry has it`));
  };
  for (const [field, value] of Object.entries(incoming)) {
    if (!UPDATED.includes(field) && !isDeepStrictEqual(value, own<unknown>(existing, field))) keep(field);
  }

  const sources = mergeSources(existing.sources ?? [], incoming, (rule, message) => {
    notes.push(finding(formatRules[rule], at(), message));
  });
  const usedBy = (list: Source[] = []): Set<string> => new Set(list.flatMap(inputsUsedBy));
  const [before, after] = [usedBy(existing.sources), usedBy(sources)];
  for (const name of inputsOf(parseTemplate(existing.auth?.client_secret ?? ''))) after.add(name);
  const inputs = new Map(
    Object.entries(existing.inputs ?? {}).filter(([name]) => after.has(name) || !before.has(name)),
  );
  for (const [name, input] of Object.entries(incoming.inputs ?? {}).filter(([used]) => after.has(used))) {
    const old = inputs.get(name);
    // Becoming a secret is the one change that is always safe.
    const becomesSecret = old && input.secret && old.default === undefined;
    const merged: Input = becomesSecret ? { ...old, secret: true } : (old ?? input);
    if (!isDeepStrictEqual(merged, input)) keep('inputs', name);
    inputs.set(name, merged);
  }
  // An entry with no version gets one only along with new sources, since an export has to make one up.
  const isNews = existing.version !== undefined || !isDeepStrictEqual(sources, existing.sources ?? []);
  const version = (isNews ? incoming.version : undefined) ?? existing.version;
  const updated = compact({ version, inputs: Object.fromEntries(inputs), sources });
  const others = Object.entries(existing).filter(([field]) => !UPDATED.includes(field));
  return { entry: { ...Object.fromEntries(others), ...updated }, notes };
}

/** The incoming sources in the curator's order, with the curator's own keys and sources. */
function mergeSources(existing: readonly Source[], incoming: Entry, say: Say): Source[] {
  const waiting = [...(incoming.sources ?? [])];
  const types = new Set(waiting.map(({ type }) => type));
  const take = (isMatch: (source: Source) => boolean): Source | undefined => {
    const index = waiting.findIndex(isMatch);
    return index < 0 ? undefined : waiting.splice(index, 1)[0];
  };
  const successors: (Source | undefined)[] = [];
  for (const isAlike of LIKENESSES) {
    for (const [index, old] of existing.entries()) successors[index] ??= take((source) => isAlike(source, old));
  }

  const merged = existing.flatMap((old, index): Source[] => {
    const successor = successors[index];
    if (successor) return [succeed(old, successor, incoming.official_name !== undefined, say)];
    // An official record lists all of a server's packages and remotes. Other files show only one way to start it.
    const isOfficialKind = old.type !== 'git' && old.type !== 'command' && !('build' in old);
    const wouldBeListed = incoming.official_name === undefined ? types.has(old.type) : isOfficialKind && types.size > 0;
    if (!wouldBeListed) return [old];
    say('dropped', `a ${old.type} source that the file no longer has is removed`);
    return [];
  });
  return [...merged, ...waiting];
}

/** The source that takes an old one's place. A file with no releases of its own never loosens or lowers a pin. */
function succeed(old: Source, next: Source, isRelease: boolean, say: Say): Source {
  const [pin, offer] = [pinOf(old), pinOf(next)];
  const isStepBack = pin && (!offer || (valid(pin) && valid(offer) && lt(offer, pin)));
  if (!isRelease && isStepBack && identityOf(old) === identityOf(next)) {
    say('kept', `the ${old.type} source stays as it is, pinned at ${pin}, since the file names no newer version`);
    return old;
  }
  const isCurators = (key: string): boolean =>
    key.startsWith('x-') || (key === 'private' && identityOf(old) === identityOf(next));
  const source = { ...next, ...Object.fromEntries(Object.entries(old).filter(([key]) => isCurators(key))) };
  for (const [key, value] of Object.entries(old)) {
    if (RELEASE_FIELDS.includes(key) || isDeepStrictEqual(value, own<unknown>(source, key))) continue;
    say('dropped', `the entry's "${key}" in its ${old.type} source gives way to the file`);
  }
  return source;
}

function pinOf(source: Source): string | undefined {
  const image = source.type === 'image' ? parseImage(source.image) : undefined;
  const version = 'package' in source ? source.version : image?.tag;
  return /^v?\d/.test(version ?? '') ? version : image?.digest;
}
