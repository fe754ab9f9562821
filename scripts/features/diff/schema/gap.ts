/** A reason why one schema may refuse a value that another accepts. */
export interface Gap {
  /** Steps into the value, such as ".name" and "[]". */
  path: string;
  /** False when it could be neither shown nor ruled out. */
  isCertain: boolean;
  /** Whether `text` names values that are refused, a limit that is not met, or a property that is required. */
  type: 'values' | 'limit' | 'required';
  text: string;
  /** The property that is always required. */
  name?: string;
}

export function gap(type: Gap['type'], text: string, isCertain = true): Gap {
  return { path: '', isCertain, type, text };
}

export function below(step: string, gaps: readonly Gap[]): Gap[] {
  return gaps.map((found) => ({ ...found, path: step + found.path }));
}

export function propertyStep(name: string): string {
  return /^[\p{L}\d_$-]+$/u.test(name) ? `.${name}` : `[${JSON.stringify(name)}]`;
}
