import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { compareText } from '../../core/json.ts';
import { readDocument } from '../../documents/document.ts';
import { recognise } from '../../formats/index.ts';
import { manager } from '../../formats/manager/format.ts';
import type { Registry } from '../../model/registry.ts';
import type { Taxonomy } from '../../model/types.generated.ts';

/** Manager files at the top of a repository, where their own scripts expect them. A registry reads only registry/. */
export function looseManagerFiles(root: string): string[] {
  if (!existsSync(root)) return [];
  const names = readdirSync(root).filter((name) => /registry.*\.ya?ml$/i.test(name));
  return names
    .filter((name) => recognise(readDocument(join(root, name), name).document.value).includes(manager))
    .sort();
}

export function hasEntries({ servers, tools, unreadIds, hasUnreadIds }: Registry): boolean {
  return servers.length + tools.length + unreadIds.size > 0 || hasUnreadIds;
}

/** A taxonomy of exactly the domains and subdomains that entries use. Undefined when they use none. */
export function taxonomyOf({ servers, tools }: Registry): Taxonomy | undefined {
  const used = new Map<string, Set<string>>();
  const declared = servers.flatMap(({ value }) => [value, ...Object.values(value.tools ?? {})]);
  for (const item of [...declared, ...tools.map(({ value }) => value)]) {
    if (item.domain === undefined) continue;
    const subdomains = used.get(item.domain) ?? new Set();
    if ('subdomain' in item && item.subdomain !== undefined) subdomains.add(item.subdomain);
    used.set(item.domain, subdomains);
  }
  const domains = [...used]
    .sort(([a], [b]) => compareText(a, b))
    .map(([id, subdomains]) => ({
      id,
      name: id.charAt(0).toUpperCase() + id.slice(1).replaceAll('_', ' '),
      ...(subdomains.size > 0 && { subdomains: [...subdomains].sort(compareText) }),
    }));
  return domains.length > 0 ? { version: '1.0.0', domains } : undefined;
}
