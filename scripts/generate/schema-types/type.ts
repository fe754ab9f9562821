/** A type that needs no brackets, as it is written, or one that has parts. Those may be shared, and may form cycles. */
export type Type = string | Compound;

export interface Compound {
  form: Form;
  /** What to name it after, should it need a name. */
  hint: string;
}

export type Form =
  | { kind: 'union' | 'intersection'; types: Type[] }
  | { kind: 'object'; members: Member[] }
  | { kind: 'list'; required: Type[]; optional: Type[]; rest?: Type };

export interface Member {
  /** As it is written, with its "?" or its brackets. */
  key: string;
  type: Type;
  description?: string;
}

export function union(types: readonly Type[], hint: string): Type {
  const distinct = [...new Set(types)].filter((type) => type !== 'never');
  if (distinct.includes('unknown')) return 'unknown';
  return distinct.length > 1 ? { form: { kind: 'union', types: distinct }, hint } : (distinct[0] ?? 'never');
}

export function typesIn(form: Form): Type[] {
  if (form.kind === 'object') return form.members.map((member) => member.type);
  if (form.kind === 'list') return [...form.required, ...form.optional, ...(form.rest ? [form.rest] : [])];
  return form.types;
}

/** TypeScript finds these on every object, so one that lacks the property still has a value there. */
const INHERITED = new Set([
  ...['constructor', 'toString', 'toLocaleString', 'valueOf'],
  ...['hasOwnProperty', 'isPrototypeOf', 'propertyIsEnumerable'],
]);

export function property(name: string, type: Type, isRequired: boolean, description?: string): Member {
  const key = /^[A-Za-z_$][\w$]*$/.test(name) ? name : JSON.stringify(name);
  if (isRequired) return { key, type, description };
  return { key: `${key}?`, type: INHERITED.has(name) ? union([type, `Object["${name}"]`], name) : type, description };
}
