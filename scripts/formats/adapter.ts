import type { JsonObject } from '../core/json.ts';
import type { Finding, Place } from '../documents/finding.ts';
import type { ServerRecord } from '../model/registry.ts';

/** One server of an outside file, in the model's terms. */
export interface Translation {
  server: ServerRecord;
  /** What is wrong with it by the rules of its own format. */
  findings: Finding[];
  /** The findings that keep it from being imported. */
  refusals: Finding[];
  /** What was inferred or dropped on the way, which matters only to an import. */
  notes: Finding[];
  /** Its file has it switched off. */
  isOff?: boolean;
  /** Tool schemas that its entry names, by path from the registry root. */
  schemas?: Map<string, JsonObject>;
}

/** A record of the official registry, which may be one of several versions. */
export interface Release {
  name: string;
  version: string;
  isLatest: boolean;
  /** Sorts as text, and decides between versions that semver cannot. */
  date: string;
}

/** A server as a file lists it. */
export interface ForeignServer {
  /** What the file calls it. */
  label: string;
  /** The whole of its record. */
  place: Place;
  release?: Release;
  /** Input names are derived from the id, and that is known only once all names have been seen. */
  translate(id: string): Translation;
}

/** What an adapter makes of a file. */
export interface Reading {
  /** Absent when the list of servers itself could not be read. */
  foreignServers?: ForeignServer[];
  /** What is wrong with the file outside its servers. */
  findings: Finding[];
}

/** Something that a format could not hold. */
export interface Loss {
  id: string;
  message: string;
}

/** What an adapter makes of some servers. */
export interface Written<T> {
  document: T;
  /** Whole servers that are not in the document, and why. */
  leftOut: Loss[];
  /** Parts of the other servers that are not in it. */
  losses: Loss[];
}
