import { isDeepStrictEqual } from 'node:util';
import { compact } from '../../core/json.ts';
import { finding } from '../../documents/finding.ts';
import { isExcluded } from '../../model/tool-access.ts';
import type { ToolAccess } from '../../model/types.generated.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import type { Candidate } from './candidate.ts';

/** Whether two listings with one id start the same thing. One person's files often name and filter it differently. */
export function isRepeat(first: Candidate, other: Candidate): boolean {
  if (!first.isPersonal || !other.isPersonal) return isDeepStrictEqual(first.entry, other.entry);
  const startOf = ({ entry: { sources, inputs = {} } }: Candidate): unknown[] => [
    sources,
    Object.values(inputs).map((input) => input.default),
  ];
  return isDeepStrictEqual(startOf(first), startOf(other));
}

/** A server is on if any file has it on. A tool is off if any file has it off. */
export function absorb(first: Candidate, other: Candidate): void {
  first.isOff &&= other.isOff;
  const { entry } = first;
  entry.auth ??= other.entry.auth;
  for (const [name, { secret }] of Object.entries(other.entry.inputs ?? {})) {
    if (secret && entry.inputs?.[name]) entry.inputs[name].secret = true;
  }
  if (isDeepStrictEqual(entry.tool_access, other.entry.tool_access)) return;
  entry.tool_access = narrowest(entry.tool_access ?? {}, other.entry.tool_access ?? {});
  const message = `the files differ in which tools of ${first.id} are on, so any that one has off is blocked`;
  first.notes.push(finding(formatRules.inferred, other.listing.place, message));
}

function narrowest(a: ToolAccess, b: ToolAccess): ToolAccess {
  const allow =
    a.allow && b.allow ? a.allow.filter((name) => !isExcluded({ allow: b.allow }, name)) : (a.allow ?? b.allow);
  return { ...(allow && { allow }), ...compact({ deny: [...new Set([...(a.deny ?? []), ...(b.deny ?? [])])] }) };
}
