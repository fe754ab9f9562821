const MIB = 1024 * 1024;

export const ENTRY_BYTES = MIB;
export const FILE_BYTES = 64 * MIB;
export const CATALOG_BYTES = 256 * MIB;
/** What macOS lets a process be given. */
export const LAUNCH_BYTES = MIB;
/** More than any system lets a process be given, so that no plan is made. */
export const PLAN_BYTES = 8 * MIB;
export const ALIAS_GROWTH = 100;
/** One message from a client. Servers built on the SDK take no more on stdio. */
export const REQUEST_BYTES = 10 * MIB;
/** One message from a server. */
export const ANSWER_BYTES = 64 * MIB;
/** What may wait for a client that is not reading. */
export const BACKLOG_BYTES = 4 * MIB;
export const NESTING_LEVELS = 100;
/** A catalog holds a bundled schema file below its own root, `tools`, a tool, its schema and `$defs`. */
export const CATALOG_LEVELS = NESTING_LEVELS + 5;

export function formatBytes(bytes: number): string {
  return `${bytes / MIB} MiB`;
}

/** The longest delay that a timer takes. How long a call may run is for its caller to decide, by cancelling it. */
export const NO_TIMEOUT = 2 ** 31 - 1;
