import { buildCatalog } from '../model/catalog.ts';
import type { Registry } from '../model/registry.ts';
import { toolsOf } from '../model/tools.ts';
import type { Catalog, LockedTool } from '../model/types.generated.ts';

/** One side of a comparison. A checkout knows more about its locks than a published catalog does. */
export interface Side {
  catalog: Catalog;
  /** By tool id, the locked definitions that an entry's own declaration hides in the catalog. */
  overridden?: Map<string, LockedTool>;
  /** Its locks keep digests of text, not the text. */
  omitsText?: boolean;
}

export function sideOf(registry: Registry): Side {
  const overridden = new Map<string, LockedTool>();
  for (const { id, declared, locked } of toolsOf(registry)) if (declared && locked) overridden.set(id, locked.value);
  return { catalog: buildCatalog(registry), overridden, omitsText: registry.settings?.value.lock?.text === false };
}
