import { RosterError } from '../core/errors.ts';
import { asList, compact, isObject, type JsonObject, own, valueAt } from '../core/json.ts';
import { savedText, splitBom } from '../documents/document.ts';
import { jsonEditor } from '../documents/edit/json.ts';
import { type Editor, isSame } from '../documents/edit/text.ts';
import { tomlEditor } from '../documents/edit/toml.ts';
import type { Client } from './client.ts';
import type { ConfiguredServer } from './configure.ts';
import { filterOf, mergedFilter } from './tool-filter.ts';
import { programOf, withUsersProgram } from './users-program.ts';

/** A server to write, and the entry that it takes the place of. */
export interface Placement {
  server: ConfiguredServer;
  /** The key of that entry. The default is the server's own. */
  from?: string;
  /** The tool filter that we wrote there last, if that is known. */
  ourFilter?: JsonObject;
}

/** A user's config file. Its methods give the changed text, in which every other byte is as it was. */
export class ConfigFile {
  /** Its servers, by name. */
  readonly servers: JsonObject;
  readonly #client: Client;
  readonly #name: string;
  readonly #saved: string;
  readonly #editor: Editor;
  readonly #value: JsonObject;

  /** Throws a `RosterError` for a text that the client could not read. A file that is absent has the empty text. */
  constructor(client: Client, name: string, saved: string) {
    this.#client = client;
    this.#name = name;
    this.#saved = saved;
    this.#editor =
      client.syntax === 'toml'
        ? tomlEditor(client.key)
        : jsonEditor(client.syntax === 'jsonc' || /\.jsonc$/i.test(name));
    this.#value = this.#editor.parse(splitBom(saved).text, name);
    const servers = own(this.#value, client.key) ?? {};
    if (!isObject(servers)) throw new RosterError(`"${client.key}" in ${name} does not hold servers by name`);
    if (client.prompts && !Array.isArray(own(this.#value, client.prompts.key) ?? [])) {
      throw new RosterError(`"${client.prompts.key}" in ${name} is not a list`);
    }
    this.servers = servers;
  }

  has(key: string): boolean {
    return Object.hasOwn(this.servers, key);
  }

  /** The keys of its present entry that writing this server would change. */
  changedKeys(placement: Placement): string[] {
    const [old, merged] = [this.#old(placement), this.#merged(placement)];
    const keys = new Set([...Object.keys(merged), ...Object.keys(old)]);
    // An empty list or map says as much as none, but not in a tool filter.
    const meaning = (entry: JsonObject, key: string): unknown =>
      own(this.#client.ownKeys.includes(key) ? compact(entry) : entry, key);
    return [...keys].filter((key) => !isSame(meaning(old, key), meaning(merged, key)));
  }

  /** The keys of its tool filter that would keep off more than the list does. */
  narrowerKeys(placement: Placement): string[] {
    const [ours, merged] = [placement.server.entry, this.#merged(placement)];
    const names = (entry: JsonObject, key: string): string => String(asList(own(entry, key)).toSorted());
    return Object.keys(filterOf(this.#client, ours)).filter((key) => names(merged, key) !== names(ours, key));
  }

  /** The program to which the user's own full path is kept, if any. */
  keptProgram(placement: Placement): string | undefined {
    const [ours, kept] = [placement.server.entry, this.#merged(placement)].map(programOf);
    return ours === kept ? undefined : ours;
  }

  /** `removed` holds the keys to take out, and the ids of their servers. */
  with(placements: readonly Placement[], removed: ReadonlySet<string> = new Set()): string {
    const renamed = placements.flatMap(({ server, from }) => (from !== undefined && from !== server.key ? [from] : []));
    const staying = Object.entries(this.servers).filter(([key]) => !removed.has(key) && !renamed.includes(key));
    const written = placements.map((placement) => [placement.server.key, this.#merged(placement)]);
    const touched = new Set([...removed, ...renamed, ...placements.map(({ server }) => server.id)]);
    return this.#rewrite(
      Object.fromEntries([...staying, ...written]),
      touched,
      placements.flatMap(({ server }) => server.prompts),
    );
  }

  #old({ server, from = server.key }: Placement): JsonObject {
    const old = own(this.servers, from);
    return isObject(old) ? old : {};
  }

  /** What the user added to an entry, such as approvals or `disabled`, stays. */
  #merged(placement: Placement): JsonObject {
    const { entry } = placement.server;
    const old = this.#old(placement);
    const users = Object.entries(old).filter(([key]) => !this.#client.ownKeys.includes(key));
    const filter = mergedFilter(this.#client, entry, old, placement.ourFilter);
    const merged = { ...withUsersProgram(entry, old), ...Object.fromEntries(users), ...filter };
    return Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== undefined));
  }

  #rewrite(servers: JsonObject, touched: ReadonlySet<string>, prompts: JsonObject[]): string {
    const sections = { [this.#client.key]: servers, ...this.#promptSection(servers, touched, prompts) };
    const after = this.#withSections(sections);
    if (isSame(after, this.#value)) return this.#saved;
    const text = this.#editor.rewrite(splitBom(this.#saved).text, this.#value, after);
    if (!this.#readsAs(text, after)) {
      const hint = `write "${this.#client.key}" as ordinary tables, or print the config and merge it by hand`;
      throw new RosterError(`${this.#name} is laid out in a way that cannot be edited safely`, hint);
    }
    return savedText({ text, bom: splitBom(this.#saved).bom });
  }

  /** Adds the questions that are missing, and drops those of the touched servers that nothing refers to any more. */
  #promptSection(servers: JsonObject, touched: ReadonlySet<string>, wanted: JsonObject[]): JsonObject {
    const { prompts } = this.#client;
    if (!prompts) return {};
    const idOf = (prompt: unknown): unknown => valueAt(prompt, ['id']);
    const referenced = prompts.referencedIn(JSON.stringify(servers));
    const kept = ((own(this.#value, prompts.key) ?? []) as unknown[]).filter(
      (prompt) => !touched.has(prompts.ownerOf(prompt) ?? '') || referenced.has(String(idOf(prompt))),
    );
    const present = new Set(kept.map(idOf));
    return { [prompts.key]: [...kept, ...wanted.filter((prompt) => !present.has(idOf(prompt)))] };
  }

  /** A section that an earlier write had to add goes again once it is emptied. One that the user wrote stays. */
  #withSections(sections: JsonObject): JsonObject {
    const filled = compact(sections);
    const after = { ...this.#value, ...filled };
    for (const [key, section] of Object.entries(sections)) {
      if (key in filled || Object.keys(this.#value[key] ?? {}).length === 0) continue;
      if (this.#editor.addedKeys(splitBom(this.#saved).text).includes(key)) delete after[key];
      else after[key] = section;
    }
    return after;
  }

  #readsAs(text: string, wanted: JsonObject): boolean {
    try {
      return isSame(compact(this.#editor.parse(text, this.#name)), compact(wanted));
    } catch (error) {
      if (error instanceof RosterError) return false;
      throw error;
    }
  }
}
