import { isDeepStrictEqual } from 'node:util';
import { own } from '../../core/json.ts';
import { parseDocument } from '../../documents/document.ts';
import { checkShape } from '../../documents/shape.ts';
import { fillUrl } from '../../model/launch/url.ts';
import { isStartable } from '../../model/selection.ts';
import { parseTemplate, renderTemplate } from '../../model/template.ts';
import { toolsOfServer } from '../../model/tool-gate.ts';
import type { Catalog, CatalogServer, RemoteSource, Source, ToolsLock } from '../../model/types.generated.ts';
import { inputsNeeded } from '../../runtime/inputs.ts';
import { ChangedFiles } from '../../workspace/changed-files.ts';
import { baseCommit, defaultBase, type GitBase } from '../../workspace/git-base.ts';
import { lockFileOf } from '../../workspace/layout.ts';
import type { ProbeSubject } from './subject.ts';
import type { ProbeWorkspace } from './workspace.ts';

/** The servers whose entry, tools, lock or own code differ from the base, each with what the base says of it. */
export function changedSince(base: GitBase, { catalog, subjects }: ProbeWorkspace, root: string): ProbeSubject[] {
  const before = new Map(base.catalog.servers.map((server) => [server.id, server]));
  const files = new ChangedFiles(root, base.commit);
  const addresses = publicAddresses(base.catalog);

  return [...subjects.values()].flatMap((subject) => {
    const { server, lockFile } = subject;
    const old = [server.id, ...(server.replaces ?? [])].map((id) => before.get(id)).find(Boolean);
    const hasNewCode = files.codeOf(server).length > 0;
    const hasNewLock = files.under(lockFile).length > 0;
    const isSame = isDeepStrictEqual(
      [old, toolsOfServer(base.catalog, server.id)],
      [server, toolsOfServer(catalog, server.id)],
    );
    if (isSame && !hasNewCode && !hasNewLock) return [];

    const isNew = (source: Source): boolean =>
      !old?.sources.some((other) => isDeepStrictEqual(factsOf(server, source), factsOf(old, other)));
    const alsoTry = server.sources.filter((source) => isNew(source) || (hasNewCode && source.type === 'command'));
    const newRemotes = server.sources.filter(
      (source) => source.type === 'remote' && !addresses.has(addressOf(server, source)),
    );
    const baseLock = old && hasNewLock ? lockAtBase(lockFileOf(old.id), files) : undefined;
    return [{ ...subject, alsoTry, newRemotes, hasNewLock, baseLock }];
  });
}

/** Gives each changed lock the one that it replaces on the default branch, which shows an edit by hand. */
export function withBaseLocks(subjects: ProbeSubject[], root: string): ProbeSubject[] {
  const base = subjects.some(({ lock }) => lock) && defaultBase(root);
  if (!base) return subjects;
  const files = new ChangedFiles(root, baseCommit(root, base));
  return subjects.map((subject) => {
    const { lockFile } = subject;
    if (files.under(lockFile).length === 0) return subject;
    return { ...subject, baseLock: lockAtBase(lockFile, files) };
  });
}

/** All of an entry that decides what trying this source shows. */
function factsOf(server: CatalogServer, source: Source): unknown[] {
  const inputs = inputsNeeded(server, source).map((name) => {
    const { description: _description, example: _example, ...input } = own(server.inputs, name) ?? {};
    return input;
  });
  return [source, inputs, source.type === 'remote' && server.auth, isStartable(server)];
}

/** Its URL with the defaults filled in, since a new default is a new address. */
function addressOf(server: CatalogServer, { url }: RemoteSource): string {
  const filled = fillUrl(parseTemplate(url), (name) => {
    const text = own(server.inputs, name)?.default;
    return text === undefined ? undefined : { text, isSecret: false };
  });
  return renderTemplate(filled, (name) => `\${${name}}`);
}

/** The addresses that a catalog offers to anyone. The others have never had to answer a probe. */
function publicAddresses({ servers }: Catalog): Set<string> {
  const addresses = new Set<string>();
  for (const server of servers.filter(isStartable)) {
    for (const source of server.sources) {
      if (source.type === 'remote' && !source.private) addresses.add(addressOf(server, source));
    }
  }
  return addresses;
}

/** Undefined when the base has none, or a broken one. */
function lockAtBase(file: string, files: ChangedFiles): ToolsLock | undefined {
  const [lock] = files.json(file);
  const { findings } = checkShape(parseDocument(file, JSON.stringify(lock)).document, 'tools-lock');
  return findings.length === 0 ? (lock as unknown as ToolsLock) : undefined;
}
