import { isObject, type Path, valueAt } from '../../core/json.ts';
import { fileRules } from '../../documents/file-rules.ts';
import { type Document, finding, type Place } from '../../documents/finding.ts';
import type { ForeignServer, Reading } from '../adapter.ts';
import { OFFICIAL_META } from './names.ts';
import { readRecord } from './read-record.ts';

const NAME = /^[a-zA-Z0-9.-]+\/[a-zA-Z0-9._-]+$/;

/** The records of a server.json, a list of them, or a page or single answer of the registry's API. */
export function read(document: Document): Reading {
  const { value } = document;
  const list: Path | undefined = Array.isArray(value)
    ? []
    : isObject(value) && 'servers' in value
      ? ['servers']
      : undefined;
  if (!list) return { foreignServers: [listingAt(document, [])], findings: [] };
  const rows = valueAt(value, list);
  if (!Array.isArray(rows)) {
    return { findings: [finding(fileRules.wrongType, { document, path: list }, '"servers" must be a list')] };
  }
  return { foreignServers: rows.map((_, index) => listingAt(document, [...list, index])), findings: [] };
}

function listingAt(document: Document, row: Path): ForeignServer {
  const text = (...path: Path): string | undefined => {
    const value = valueAt(document.value, path);
    return typeof value === 'string' ? value : undefined;
  };
  // The API wraps each record, to keep its own facts apart from the publisher's.
  const path = isObject(valueAt(document.value, [...row, 'server'])) ? [...row, 'server'] : row;
  const official: Place = { document, path: [...row, '_meta', OFFICIAL_META] };
  const name = text(...path, 'name');
  const release = {
    name: name ?? '',
    version: text(...path, 'version') ?? text(...path, 'version_detail', 'version') ?? '',
    isLatest: ['isLatest', 'is_latest'].some((key) => valueAt(document.value, [...official.path, key]) === true),
    date: text(...official.path, 'publishedAt') ?? /\d{4}-\d\d-\d\d/.exec(text(...path, '$schema') ?? '')?.[0] ?? '',
  };
  return {
    label: name || (row.length > 0 ? `record ${Number(row.at(-1)) + 1}` : 'the record'),
    place: { document, path },
    release: NAME.test(release.name) ? release : undefined,
    translate: (id) => readRecord(id, { document, path }, official),
  };
}
