import { type Path, valueAt } from '../../core/json.ts';
import { findReleaseMarker } from '../../secrets/placeholders.ts';

/** The fields of a normalised record that still hold a stand-in for a release job to fill in. */
export function standIns(record: unknown): { path: Path; text: string }[] {
  const packages = valueAt(record, ['packages']);
  const paths: Path[] = [
    ['name'],
    ['version'],
    ...(Array.isArray(packages) ? packages : []).flatMap((_, index) =>
      ['identifier', 'version', 'fileSha256'].map((key) => ['packages', index, key]),
    ),
  ];
  return paths.flatMap((path) => {
    const value = valueAt(record, path);
    const text = typeof value === 'string' ? findReleaseMarker(value) : undefined;
    return text === undefined ? [] : [{ path, text }];
  });
}
