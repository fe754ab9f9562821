import { type Path, valueAt } from '../../core/json.ts';

const STAND_IN = /\{\{[^{}]*\}\}|\$\{[^{}]*\}|<<[^<>]*>>|^__\w+__$|^\W*(PLACEHOLDER|REPLACE|TODO|TBD)(_|\b).*|^0{64}$/;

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
    const text = typeof value === 'string' ? STAND_IN.exec(value)?.[0] : undefined;
    return text === undefined ? [] : [{ path, text }];
  });
}
