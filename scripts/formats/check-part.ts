import type { Path } from '../core/json.ts';
import type { Document, Finding, Place } from '../documents/finding.ts';
import { type Checked, checkShape, type ShapeOptions } from '../documents/shape.ts';

/**
 * Checks a value that was taken out of a file, and perhaps rearranged, against a schema. `inFile` leads from a path in
 * the value to the same thing in the file. The cost depends on the value alone, however large the file.
 */
export function checkPart<T>(
  document: Document,
  value: unknown,
  schemaName: string,
  inFile: (path: Path) => Path,
  options: ShapeOptions,
): { checked?: Checked<T>; findings: Finding[] } {
  const part: Document = {
    file: document.file,
    syntax: 'json',
    value,
    isItem: inFile([]).length > 0,
    get text() {
      return JSON.stringify(value);
    },
  };
  const moved = (place: Place): Place => ({ ...place, document, path: inFile(place.path) });
  const { checked, findings } = checkShape<T>(part, schemaName, options);
  return {
    checked: checked && {
      value: checked.value,
      lost: checked.lost,
      at: (...path) => ({ document, path: inFile(checked.at(...path).path) }),
    },
    findings: findings.map((found) => ({ ...found, place: moved(found.place) })),
  };
}
