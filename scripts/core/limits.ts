const MIB = 1024 * 1024;

export const ENTRY_BYTES = MIB;
export const FILE_BYTES = 64 * MIB;
export const CATALOG_BYTES = 256 * MIB;
export const NESTING_LEVELS = 100;

export function formatBytes(bytes: number): string {
  return `${bytes / MIB} MiB`;
}
