// The types of "#registry-types", which the build writes from the format schemas.

/** The text of generated/types.ts, which is the same for every registry. */
export const REGISTRY_TYPES: string;
