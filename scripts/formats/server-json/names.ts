import { findReleaseMarker } from '../../secrets/placeholders.ts';

const VERSION_LIMIT = 255;

export const SCHEMA_URL = 'https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json';

/** The one key of `_meta` that survives publishing. */
export const PUBLISHER_META = 'io.modelcontextprotocol.registry/publisher-provided';

/** The key of `_meta` under which the registry's API adds its own facts. */
export const OFFICIAL_META = 'io.modelcontextprotocol.registry/official';

/** A variable in a value. */
export const PLACEHOLDER = /\{([A-Za-z_][\w.-]*)\}/g;

/** Whether a version is `latest` or a range, neither of which the registry takes. */
export function isMovingVersion(version: string): boolean {
  return /^latest$|^[\^~>=*]|^<(?!<)|\|\||\s-\s|^v?\d+(\.\d+)?\.[xX*](\.|$)/.test(version);
}

/** Whether a record may state this version. */
export function isExactVersion(version: string): boolean {
  return version.length <= VERSION_LIMIT && !isMovingVersion(version) && findReleaseMarker(version) === undefined;
}
