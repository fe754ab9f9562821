import { type JsonObject, mapValues } from '../../core/json.ts';
import { type Finding, finding } from '../../documents/finding.ts';
import type { ForeignServer } from '../../formats/adapter.ts';
import { readLaunch } from '../../model/launch/this-tool.ts';
import type { Entry, ServerRecord } from '../../model/registry.ts';
import { THIS_TOOL } from '../../model/vocabulary.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import { findCredentials } from '../../secrets/credentials.ts';
import { doubtfulRuns } from '../../secrets/doubtful.ts';

export interface Personal {
  entry: Entry;
  notes: Finding[];
  launches?: string;
}

const mayHoldKey = (value: unknown): boolean => {
  const text = JSON.stringify(value) ?? '';
  return doubtfulRuns(text).length + findCredentials(text).length > 0;
};

/** What a client's file needs besides translation: a word on its new id, no key among its prose, and no launcher of ours. */
export function fromPersonalFile({ id, value, at }: ServerRecord, { label, place }: ForeignServer): Personal {
  const entry: Entry & JsonObject = { ...value };
  const notes: Finding[] = [];
  if (label !== id) notes.push(finding(formatRules.inferred, place, `"${label}" is no id, so it is now called ${id}`));
  const drop = (...path: string[]): void => {
    notes.push(finding(formatRules.dropped, at(...path), `"${path.at(-1)}" may hold a credential, so it is dropped`));
  };
  for (const key of Object.keys(entry).filter((name) => name.startsWith('x-'))) {
    if (!mayHoldKey({ [key]: entry[key] })) continue;
    drop(key);
    delete entry[key];
  }
  if (entry.description !== entry.name && mayHoldKey(entry.description)) {
    drop('description');
    entry.description = entry.name;
  }
  entry.inputs &&= mapValues(entry.inputs, ({ description, ...input }, name) => {
    if (!mayHoldKey(description)) return { ...(description && { description }), ...input };
    drop('inputs', name, 'description');
    return input;
  });

  const [source] = entry.sources ?? [];
  if (source && 'index' in source && mayHoldKey(source.index)) {
    // Only as an option can part of it become an input.
    const { index = '', runtime_args: others = [], ...rest } = source;
    entry.sources = [
      { ...rest, runtime_args: [[source.type === 'npm' ? '--registry' : '--default-index', index], ...others] },
    ];
  }
  const launch = source && readLaunch(source);
  if (launch?.command === 'run') return { entry, notes, launches: launch.args[0] };
  if (launch?.command !== 'gateway') return { entry, notes };
  // Its paths and variables are this machine's, and `config` works them out again.
  const { inputs: _inputs, ...rest } = entry;
  return {
    entry: { ...rest, sources: [{ type: 'command', command: THIS_TOOL, args: ['gateway', ...launch.args] }] },
    notes,
  };
}
