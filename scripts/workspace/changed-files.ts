import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, relative, resolve, sep } from 'node:path';
import { git, tryGit } from '../core/git.ts';
import { groupBy } from '../core/groups.ts';
import { asList, canonicalJson, compareText, isObject, type JsonObject } from '../core/json.ts';
import { splitBom } from '../documents/document.ts';
import { valuesOf } from '../model/launch/source-values.ts';
import { isThisTool } from '../model/launch/this-tool.ts';
import { formsOf } from '../model/launch/variants.ts';
import { parseTemplate, renderTemplate } from '../model/template.ts';
import type { CatalogServer, CommandSource } from '../model/types.generated.ts';

/** The files from which Node's package managers install. */
export const NODE_INSTALL_FILE =
  /^(package\.json|package-lock\.json|npm-shrinkwrap\.json|yarn\.lock|pnpm-(lock|workspace)\.yaml|bun\.lockb?|\.npmrc|\.yarnrc(\.yml)?)$/;
const OTHER_INSTALL_FILE =
  /^((uv|poetry|pdm|Pipfile|Cargo|Gemfile|composer|deno)\.lock|(pyproject|uv|Cargo)\.toml|requirements.*\.txt|go\.(mod|sum)|packages\.lock\.json|deno\.jsonc?|Pipfile|Gemfile)$/;
const SCRIPT = /\.([cm]?[jt]s|py|rb|php|pl|go|sh|ps1)$/;
const LONGEST_PATH = 4096;
// Fields of a package that only describe it. Every release changes one of them.
const ABOUT_A_PACKAGE = ['version', 'description', 'keywords', 'author', 'contributors', 'license', 'homepage', 'bugs'];

/** What a server runs, if anything of it is in the repository. */
type Runnable = Pick<CatalogServer, 'path'> & Partial<Pick<CatalogServer, 'sources' | 'inputs'>>;

/** The files of a repository that differ from a commit, committed or not, and whose code they are. */
export class ChangedFiles {
  /** Relative to the registry's root, with "/". Those of the rest of the repository start with "../". */
  readonly paths: string[];
  readonly #root: string;
  readonly #commit: string;
  /** By absolute path, the changed files at or below it. */
  readonly #below = new Map<string, string[]>();
  /** By absolute path of a folder, the changed files directly in it. */
  readonly #beside: Map<string, string[]>;

  constructor(root: string, commit: string) {
    this.#root = realpathSync(root);
    this.#commit = commit;
    const top = resolve(this.#root, git(this.#root, ['rev-parse', '--show-cdup']));
    // A pull request could tell git to ignore its submodule, in .gitmodules.
    const tracked = git(top, ['diff', '--name-only', '--no-renames', '--ignore-submodules=none', '-z', commit, '--']);
    const untracked = git(top, ['ls-files', '--others', '--exclude-standard', '--exclude=node_modules', '-z']);
    this.paths = [...new Set(`${tracked}\0${untracked}`.split('\0').filter(Boolean))]
      .map((file) => relative(this.#root, join(top, file)).replaceAll(sep, '/'))
      .filter((path) => !this.#isOnlyRedescribed(path))
      .sort(compareText);
    this.#beside = groupBy(this.paths, (path) => dirname(resolve(this.#root, path)));
    for (const path of this.paths) {
      for (const place of upFrom(resolve(this.#root, path))) {
        const files = this.#below.get(place) ?? [];
        files.push(path);
        this.#below.set(place, files);
      }
    }
  }

  /** The changed files at or below a path. */
  under(path: string): string[] {
    return this.#below.get(resolve(this.#root, path)) ?? [];
  }

  /** A JSON file as it was and as it is. A side is empty where the file is missing or does not parse. */
  json(path: string): [before: JsonObject, after: JsonObject] {
    const file = join(this.#root, path);
    const before = tryGit(this.#root, ['cat-file', 'blob', `${this.#commit}:./${path}`]).stdout;
    const after = statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, 'utf8') : '';
    return [objectIn(before), objectIn(after)];
  }

  /** The changed files that a server runs: those under its `path`, those that a command names, and what installs them. */
  codeOf({ path, sources = [], inputs = {} }: Runnable): string[] {
    if (this.paths.length === 0) return [];
    const commands = sources.filter((source) => source.type === 'command');
    const forms = commands.flatMap((source) => formsOf(source, inputs).map((form) => form.source as CommandSource));
    const named = new Set([...asList(path), ...forms.flatMap((source) => this.#namedBy(source))]);
    const places = [...named]
      .map((name) => resolve(this.#root, name))
      .flatMap((place) => (existsSync(place) ? [place, realpathSync(place)] : this.#below.has(place) ? [place] : []));
    if (commands.some(isThisTool)) places.push(this.#root);
    const files = places.flatMap((place) => [...this.#codeAt(place), ...this.#installFilesFor(place)]);
    return [...new Set(files)].sort(compareText);
  }

  /** Every word of a command that could be a path. Most are not, and lead to no file. */
  #namedBy(source: CommandSource): string[] {
    const knownPart = (text: string): string => renderTemplate(parseTemplate(text), () => '');
    const texts = valuesOf(source).flatMap(({ path, text }) => (path[0] === 'cwd' ? [] : [knownPart(text)]));
    // A path may be an option's value, or part of a line for a shell.
    const parts = texts.flatMap((text) => text.split(/[\s=,;&|"']+/));
    const words = [...texts, ...parts].filter((word) => word !== '' && word.length <= LONGEST_PATH);
    const modules = parts.filter((_, index) => parts[index - 1] === '-m').map((name) => name.replace(/\..*/, ''));
    if (source.cwd === undefined) return words.filter((word) => word.includes('/') || SCRIPT.test(word));
    const names = ['.', ...words, ...modules.flatMap((name) => [name, `${name}.py`, `src/${name}`])];
    const cwd = knownPart(source.cwd);
    return names.map((name) => resolve(this.#root, cwd, name));
  }

  /** A script stands for what it may import as well: its server's folder, its own, or the scripts beside it. */
  #codeAt(place: string): string[] {
    const servers = join(this.#root, 'servers');
    // The root and the folders around it hold much that is no server's.
    if (upFrom(this.#root).includes(place)) return [];
    const ownFolder = upFrom(dirname(place)).find((folder) => dirname(folder) === servers);
    const isFolder = statSync(place, { throwIfNoEntry: false })?.isDirectory();
    if (ownFolder && !isFolder) return this.under(ownFolder);
    if (!SCRIPT.test(place)) return this.under(place);
    const folder = dirname(place);
    const isShared = folder === servers || upFrom(this.#root).includes(folder);
    if (!isShared) return this.under(folder);
    return (this.#beside.get(folder) ?? []).filter((path) => extname(path) === extname(place));
  }

  /** Package managers look for their files in every folder on the way up. */
  #installFilesFor(place: string): string[] {
    return upFrom(place)
      .flatMap((folder) => this.#beside.get(folder) ?? [])
      .filter((path) => NODE_INSTALL_FILE.test(basename(path)) || OTHER_INSTALL_FILE.test(basename(path)));
  }

  /** Whether a package.json or its lockfile installs and runs just what it did before. */
  #isOnlyRedescribed(path: string): boolean {
    if (!/(^|\/)package(-lock)?\.json$/.test(path)) return false;
    const [before, after] = this.json(path);
    if (Object.keys(before).length === 0 || Object.keys(after).length === 0) return false;
    return canonicalJson(withoutDescription(before)) === canonicalJson(withoutDescription(after));
  }
}

/** A path and every folder that it is in. */
function upFrom(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [path] : [path, ...upFrom(parent)];
}

function objectIn(text: string): JsonObject {
  try {
    const value: unknown = JSON.parse(splitBom(text).text);
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}

function withoutDescription(manifest: JsonObject): JsonObject {
  const rest = Object.fromEntries(Object.entries(manifest).filter(([key]) => !ABOUT_A_PACKAGE.includes(key)));
  // A lockfile repeats its own package under the empty name.
  const { packages } = rest;
  if (isObject(packages) && isObject(packages['']))
    rest.packages = { ...packages, '': withoutDescription(packages['']) };
  return rest;
}
