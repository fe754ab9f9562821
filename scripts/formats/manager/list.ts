import { compact, isObject, valueAt } from '../../core/json.ts';
import { type Document, finding, isBlocking, keyOf } from '../../documents/finding.ts';
import type { ServerRecord } from '../../model/registry.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import type { ForeignServer, Reading, Translation } from '../adapter.ts';
import { findingsByServer } from '../findings-by-server.ts';
import { readManager } from './read.ts';

/** The servers of a manager file that is checked or imported, rather than read in place. */
export function read(saved: Document): Reading {
  const { servers, findings } = readManager(saved);
  const written = valueAt(saved.value, ['servers']);
  if (!servers || !isObject(written)) return { findings };
  const { of, rest } = findingsByServer(findings, ['servers']);
  // A mistake in `global` changes every server.
  const shared = rest.filter((found) => isBlocking(found) && found.place.path[0] === 'global');
  const records = new Map(servers.map((server) => [server.id, server]));

  const foreignServers = Object.keys(written).map((name): ForeignServer => {
    const place = keyOf({ document: saved, path: ['servers', name] });
    const record = records.get(name) ?? { id: name, idPlace: place, value: {}, at: () => place, lost: () => true };
    const translate = (id: string): Translation => ({
      ...asEntry({ ...record, id }),
      findings: of(name),
      refusals: [...of(name).filter(isBlocking), ...shared],
    });
    return { label: name, place, translate };
  });
  return { foreignServers, findings: rest };
}

/** An entry is not tied to one checkout's build directory. */
function asEntry(record: ServerRecord): Pick<Translation, 'server' | 'notes'> {
  const notes: Translation['notes'] = [];
  const sources = record.value.sources?.map((source, index) => {
    if (source.type !== 'image' || source.build?.directory === undefined) return source;
    const place = record.at('sources', index, 'build', 'directory');
    notes.push(
      finding(formatRules.dropped, place, '"global.build_directory" is dropped: `run` builds in its own folder'),
    );
    return { ...source, build: compact({ ...source.build, directory: undefined }) };
  });
  return { server: { ...record, value: compact({ ...record.value, sources }) }, notes };
}
