import { stringify } from 'smol-toml';

/** A whole TOML file, which ends in one line break. */
export function formatToml(value: object): string {
  return `${stringify(value).trimEnd()}\n`;
}
