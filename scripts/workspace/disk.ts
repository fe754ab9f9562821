import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, posix, relative, sep } from 'node:path';
import { compareText } from '../core/json.ts';
import { type ParseOptions, parseDocument, readDocument } from '../documents/document.ts';
import { fileRules } from '../documents/file-rules.ts';
import { type Document, type Finding, finding, wholeFile } from '../documents/finding.ts';
import type { PathState, RegistryFiles } from '../model/registry.ts';

export interface Child {
  name: string;
  /** Relative to the root. */
  path: string;
  isFolder: boolean;
  isLink: boolean;
}

export type Drafts = ReadonlyMap<string, string>;

const byName = (a: Dirent, b: Dirent): number => compareText(a.name, b.name);

/** Reads below one root, never through a link that leaves it, and keeps what it read and what went wrong. */
export class RegistryDisk implements RegistryFiles {
  readonly documents: Document[] = [];
  readonly findings: Finding[] = [];
  readonly #root: string;
  readonly #drafts: Drafts;
  readonly #schemas = new Map<string, Document>();
  readonly #names = new Map<string, Set<string>>();
  readonly #states = new Map<string, PathState>();

  /** `drafts` are texts by path, which are read as if they had been written. */
  constructor(root: string, drafts: Drafts = new Map()) {
    this.#drafts = drafts;
    this.#root = realpathSync(root);
  }

  /** What is in a folder, by name. Links that lead out of the root or nowhere are reported and left out. */
  list(folder: string): Child[] {
    const children: Child[] = [];
    const drafted = this.#draftedIn(folder);
    const isOnDisk = drafted.length === 0 || this.inspect(folder).kind !== 'missing';
    for (const entry of isOnDisk ? this.#entries(folder).sort(byName) : []) {
      const path = `${folder}/${entry.name}`;
      const isLink = entry.isSymbolicLink();
      const ownKind = entry.isDirectory() ? 'folder' : 'file';
      const kind = isLink ? this.inspect(path).kind : ownKind;
      if (kind === 'file' || kind === 'folder')
        children.push({ name: entry.name, path, isFolder: kind === 'folder', isLink });
      else this.refuseLink(path);
    }
    if (drafted.length === 0) return children;
    return [...children, ...drafted.filter(({ name }) => !children.some((child) => child.name === name))];
  }

  #draftedIn(folder: string): Child[] {
    if (this.#drafts.size === 0) return [];
    const children = new Map<string, Child>();
    for (const file of this.#drafts.keys()) {
      if (!file.startsWith(`${folder}/`)) continue;
      const [name = '', ...below] = file.slice(folder.length + 1).split('/');
      children.set(name, { name, path: `${folder}/${name}`, isFolder: below.length > 0, isLink: false });
    }
    return [...children.values()];
  }

  refuseLink(path: string): void {
    this.findings.push(
      finding(
        fileRules.unreadable,
        wholeFile(path),
        `${path} is a link that does not lead to a file inside the registry`,
      ),
    );
  }

  /** Reads a file that `list` or `inspect` has vouched for. */
  read(path: string, options?: ParseOptions): Document {
    const draft = this.#drafts.get(path);
    const { document, findings } =
      draft === undefined ? readDocument(`${this.#root}/${path}`, path, options) : parseDocument(path, draft, options);
    this.documents.push(document);
    for (const found of findings) this.findings.push(found);
    return document;
  }

  schema(path: string): Document {
    const document = this.#schemas.get(path) ?? this.read(path);
    this.#schemas.set(path, document);
    return document;
  }

  inspect(path: string): PathState {
    const state = this.#states.get(path) ?? this.#inspect(path);
    this.#states.set(path, state);
    return state;
  }

  #inspect(path: string): PathState {
    const normal = posix.normalize(path.replaceAll('\\', '/'));
    if (/^(\/|\.\.(\/|$)|[A-Za-z]:|~\/)/.test(normal)) return { kind: 'outside' };
    if (path.includes('\\')) return { kind: 'backslash' };

    const steps = normal.split('/').filter((step) => step !== '' && step !== '.');
    let actual = '.';
    for (const step of steps) {
      const names = this.#namesIn(actual);
      const wanted = step.normalize().toLowerCase();
      const name = names.has(step) ? step : [...names].find((other) => other.normalize().toLowerCase() === wanted);
      if (name === undefined) return { kind: 'missing' };
      actual = posix.join(actual, name);
      const real = this.#realPath(actual);
      if (real === undefined) return { kind: 'missing' };
      const inside = relative(this.#root, real);
      if (inside.split(sep)[0] === '..' || isAbsolute(inside)) return { kind: 'outside' };
    }
    if (steps.length > 0 && actual !== steps.join('/')) return { kind: 'wrong-case', actual };
    return { kind: statSync(join(this.#root, actual)).isDirectory() ? 'folder' : 'file' };
  }

  #realPath(path: string): string | undefined {
    try {
      return realpathSync.native(join(this.#root, path));
    } catch {
      return undefined;
    }
  }

  #namesIn(folder: string): Set<string> {
    let names = this.#names.get(folder);
    if (!names) {
      const isFolder = statSync(join(this.#root, folder)).isDirectory();
      names = new Set(isFolder ? this.#entries(folder).map((entry) => entry.name) : []);
      this.#names.set(folder, names);
    }
    return names;
  }

  #entries(folder: string): Dirent[] {
    try {
      return readdirSync(`${this.#root}/${folder}`, { withFileTypes: true });
    } catch {
      this.findings.push(finding(fileRules.unreadable, wholeFile(folder), `the folder ${folder} cannot be read`));
      return [];
    }
  }
}
