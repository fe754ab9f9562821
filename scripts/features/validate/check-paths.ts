import { existsSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { UsageError } from '../../core/errors.ts';
import { type Document, isBlocking } from '../../documents/finding.ts';
import { type Registry, registryOf } from '../../model/registry.ts';
import { checkFile } from '../../workspace/check-file.ts';
import { readGivenFiles } from '../../workspace/given-files.ts';
import { TAXONOMY_FILE } from '../../workspace/layout.ts';
import { loadRegistry } from '../../workspace/load.ts';
import { findRoot, nearestRoot } from '../../workspace/root.ts';
import { type Inspection, inspectRegistry } from '../../workspace/validate.ts';

const REGISTRY_PARTS = ['', 'registry', 'schemas', TAXONOMY_FILE];

/**
 * Checks files and folders. One that is part of a registry is checked as such, with all that it refers to; any other
 * stands alone, and meets a taxonomy only if `root` names one. Findings name their files from the working folder.
 */
export function checkPaths(paths: readonly string[], options: { from?: string; root?: string }): Inspection {
  const byRoot = new Map<string, string[]>();
  const alone: string[] = [];
  for (const path of paths) {
    const root = options.from ? undefined : registryAround(path);
    if (root === undefined) alone.push(path);
    else byRoot.set(root, [...(byRoot.get(root) ?? []), path]);
  }
  const inspections = [...byRoot].map(([root, parts]) => checkInRegistry(root, parts, alone));
  const host = options.root === undefined ? undefined : loadRegistry(findRoot(options.root)).registry;
  const files = [...readGivenFiles(alone, options.from)];
  const areAllSkipped = files.every(({ format, findings }) => !format && !findings.some(isBlocking));
  if (inspections.length === 0 && areAllSkipped) {
    throw new UsageError(`no file in ${paths.join(', ')} is in a known format`);
  }
  for (const file of files) inspections.push(checkFile(file, host?.taxonomy));

  const models = inspections.map(({ registry }) => registry);
  const registry = registryOf({
    settings: (host ?? models[0])?.settings,
    servers: models.flatMap(({ servers }) => servers),
    tools: models.flatMap(({ tools }) => tools),
  });
  return {
    registry,
    findings: inspections.flatMap(({ findings }) => findings),
    waived: inspections.flatMap(({ waived = [] }) => waived),
  };
}

/** The root of the registry that a path is, or is a part of. */
function registryAround(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  const root = stats && nearestRoot(stats.isDirectory() ? path : dirname(path));
  if (root === undefined || !REGISTRY_PARTS.includes(relative(root, path).split(sep)[0] ?? '')) return undefined;
  // Any project may have a folder called registry.
  return ['.', 'registry'].some((folder) => existsSync(join(root, folder, TAXONOMY_FILE))) ? root : undefined;
}

/** What is wrong with these parts of a registry. A file that the registry does not read is added to `alone`. */
function checkInRegistry(root: string, paths: readonly string[], alone: string[]): Inspection {
  const { registry, findings, waived } = inspectRegistry(root);
  const wanted = new Set(paths.map((path) => resolve(path)));
  const isWanted = ({ file }: Document): boolean => {
    let path = resolve(root, file);
    while (!wanted.has(path) && path !== dirname(path)) path = dirname(path);
    return wanted.has(path);
  };
  const own = findings.filter(
    ({ place, related }) => isWanted(place.document) || (related && isWanted(related.document)),
  );
  const seen = new Set(
    [...registry.documents, ...own.map(({ place }) => place.document)].map(({ file }) => resolve(root, file)),
  );
  alone.push(...paths.filter((path) => statSync(path).isFile() && !seen.has(resolve(path))));

  const servers = registry.servers.filter(
    ({ at, lock }) => isWanted(at().document) || (lock && isWanted(lock.at().document)),
  );
  const ownWaived = waived?.filter(({ place }) => isWanted(place.document));
  const part: Registry = { ...registry, servers, tools: registry.tools.filter(({ at }) => isWanted(at().document)) };
  const documents = new Set<Document>();
  for (const { place, related } of own) {
    documents.add(place.document);
    if (related) documents.add(related.document);
  }
  for (const document of documents) document.file = relative('.', resolve(root, document.file)).replaceAll(sep, '/');
  return { registry: part, findings: own, waived: ownWaived };
}
