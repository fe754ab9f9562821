export const KINDS = ['object', 'array', 'string', 'number', 'boolean', 'null'] as const;

export type Kind = (typeof KINDS)[number];

/** What one schema's own keywords say of a value, as far as a type could say it too. */
export interface Rules {
  kinds?: readonly Kind[];
  /** The only values allowed, each as a TypeScript literal. */
  values?: ReadonlyMap<string, Kind>;
  /** Literals that are ruled out. */
  except?: ReadonlyMap<string, Kind>;

  properties?: ReadonlyMap<string, Part>;
  /** Its `properties` describe the object, where those of an `if` only test it. */
  listsProperties?: boolean;
  required?: readonly string[];
  /** Holds for each property that is not in `properties`. */
  others?: Part;
  /** What those must start with, unless `unmatched` allows something. */
  prefixes?: { texts: readonly string[]; unmatched: Part };
  propertyNames?: Part;
  unevaluatedProperties?: Part;

  leading?: readonly Part[];
  rest?: Part;
  minItems?: number;
  maxItems?: number;
  hasContains?: boolean;
  unevaluatedItems?: Part;
}

export interface Choice {
  branches: readonly Part[];
  /** More of the schema may describe a value than the branch that it matches. */
  mayOverlap: boolean;
}

/** A schema: its own rules, the parts that hold too, and choices of which one branch each must hold. */
export interface Part {
  rules?: Rules;
  all?: Part[];
  choices?: Choice[];
  description?: string;
}

export const ANYTHING: Part = {};
export const NOTHING: Part = { rules: { kinds: [] } };

/** Stands for what was left unread. That may name properties at any depth, so none is taken for a misspelling. */
export const UNREAD = { rules: {} } satisfies Part;

/** Says that `unevaluatedProperties` and `unevaluatedItems` cannot be told from the rules beside it. */
export const OVERLAPPING = { rules: {} } satisfies Part;

export function anyOf(branches: readonly Part[]): Part {
  if (branches.includes(ANYTHING)) return ANYTHING;
  return branches.length > 1 ? { choices: [{ branches, mayOverlap: false }] } : (branches[0] ?? NOTHING);
}

export function without(name: string): Part {
  return { rules: { properties: new Map([[name, NOTHING]]) } };
}
