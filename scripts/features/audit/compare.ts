import { own } from '../../core/json.ts';
import { listOf, someOf } from '../../core/words.ts';
import { programName } from '../../model/launch/invocation.ts';
import { flatArguments } from '../../model/launch/source-values.ts';
import { isExcluded } from '../../model/tool-access.ts';
import type { ToolGate } from '../../model/tool-gate.ts';
import type { ToolAccess } from '../../model/types.generated.ts';
import type { Allowance } from './allowance.ts';
import { type Start, scriptOf } from './start.ts';
import type { Judgement } from './verdict.ts';

const withoutQuery = (url: string): string => url.replace(/[?#].*/s, '');

/** Whether a remote or a command is the listed one, though perhaps with other settings. */
export function isSameThing(listed: Start, found: Start, allowance: Allowance): boolean {
  if (listed.kind === 'remote')
    return (
      allowance.address(withoutQuery(listed.name), withoutQuery(found.name)) ||
      allowance.address(listed.name, found.name)
    );
  const isOnPath = !/[\\/$]/.test(listed.name) && /^([\\/]|[A-Za-z]:)/.test(found.name);
  if (!(allowance.path(listed.name, found.name) || (isOnPath && programName(found.name) === programName(listed.name))))
    return false;
  const [before = [], now = []] = [listed, found].map(({ words }) => words.arguments);
  // An interpreter is not what tells one server from another.
  const script = scriptOf(listed);
  const isSameScript = script === undefined ? listed.name.includes('/') : allowance.word(script, scriptOf(found) ?? '');
  return isSameScript || allowance.list(before, flatArguments(now));
}

/** How a start departs from the listed one, of which it is known to be a form. */
export function compareStarts(listed: Start, found: Start, allowance: Allowance): Judgement {
  const differences = [...new Set([...Object.keys(listed.words), ...Object.keys(found.words)])].filter((part) => {
    const [allowed, actual] = [own(listed.words, part) ?? [], flatArguments(own(found.words, part))];
    const isFolder = part === 'working folder' && allowed.length === 1 && actual.length === 1;
    return !(isFolder ? allowance.path(String(allowed[0]), String(actual[0])) : allowance.list(allowed, actual));
  });
  if (listed.kind === 'remote' && !allowance.address(listed.name, found.name)) differences.push('query');
  const stray = allowance.strayNames(listed.values, found.values);
  if (stray.length > 0) differences.push(`${listed.kind === 'remote' ? 'headers' : 'variables'} (${someOf(stray)})`);
  const changes = differences.length > 0 ? `it differs from the entry in its ${listOf(differences)}` : undefined;

  if (listed.version === found.version || listed.version === undefined) {
    return changes ? { verdict: 'modified', detail: changes } : { verdict: 'approved' };
  }
  const pin = `it has ${found.version ?? 'no version'}, and the list has ${listed.version}`;
  return { verdict: found.isPinned ? 'outdated' : 'unpinned', detail: changes ? `${pin}; ${changes}` : pin };
}

/** Why a server that is started directly, with the client's own filter, shows more tools than the list allows. */
export function whyUnfiltered(gate: ToolGate, access: ToolAccess = {}): string | undefined {
  if (!gate.reason) return undefined;
  const { filter } = gate;
  const shown = access.allow?.filter((name) => !isExcluded(access, name));
  const isNarrowEnough =
    (!gate.lockedSource && shown?.every((name) => !name.includes('*') && !gate.blocks(name))) ||
    (filter && 'except' in filter && filter.except.every((name) => isExcluded(access, name)));
  return isNarrowEnough ? undefined : `${gate.reason}, and it is started unfiltered`;
}
