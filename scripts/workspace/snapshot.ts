import { valueAt } from '../core/json.ts';
import type { Finding } from '../documents/finding.ts';
import { buildCatalog } from '../model/catalog.ts';
import type { Registry } from '../model/registry.ts';
import { toolsOf } from '../model/tools.ts';
import type { Catalog, LockedTool, Settings } from '../model/types.generated.ts';
import { isCredential } from '../secrets/names.ts';
import { isPlaceholder } from '../secrets/placeholders.ts';

/** One side of a comparison. A checkout knows more than a published catalog does. */
export interface Side {
  catalog: Catalog;
  /** By tool id, the locked definitions that an entry's own declaration hides in the catalog. */
  overridden?: Map<string, LockedTool>;
  /** Its locks keep digests of text, not the text. */
  omitsText?: boolean;
  settings?: Settings;
  /** Credentials that it holds in the clear, which no report may repeat. */
  secrets: string[];
  /** Present when it does not validate. */
  damage?: Damage;
}

/** Where a side may have held more than could be read. */
export interface Damage {
  /** The files with errors. */
  files: string[];
  /** The servers that lack part of their sources or inputs. */
  servers: Set<string>;
  /** The tools that may lack a schema. */
  tools: Set<string>;
}

export function sideOf(registry: Registry, findings: readonly Finding[] = []): Side {
  const overridden = new Map<string, LockedTool>();
  for (const { id, declared, locked } of toolsOf(registry)) if (declared && locked) overridden.set(id, locked.value);
  const settings = registry.settings?.value ?? {};
  const secrets = findings.flatMap(({ secret, place }) =>
    secret && !place.span ? [String(valueAt(place.document.value, place.path))] : [],
  );
  return { catalog: buildCatalog(registry), overridden, omitsText: settings.lock?.text === false, settings, secrets };
}

/** No rule runs on a published catalog, so its credentials are told by their names. */
export function publishedSide(catalog: Catalog): Side {
  const named = catalog.servers.flatMap(({ sources }) =>
    sources.flatMap((source) => Object.entries((source.type === 'remote' ? source.headers : source.env) ?? {})),
  );
  const fixed = named.filter(
    ([name, text]) => isCredential(name, text) && !text.includes('${') && !isPlaceholder(text),
  );
  return { catalog, secrets: fixed.map(([, text]) => text) };
}
