import { RosterError } from '../core/errors.ts';
import { compact, isObject, type JsonObject, own, valueAt } from '../core/json.ts';
import { jsonEditor } from '../documents/edit/json.ts';
import { type Editor, isSame } from '../documents/edit/text.ts';
import { tomlEditor } from '../documents/edit/toml.ts';
import type { Client } from './client.ts';
import type { ConfiguredServer } from './configure.ts';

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
    this.#value = this.#editor.parse(withoutBom(saved), name);
    const servers = own(this.#value, client.key) ?? {};
    if (!isObject(servers)) throw new RosterError(`"${client.key}" in ${name} does not hold servers by name`);
    if (client.prompts && !Array.isArray(own(this.#value, client.prompts.key) ?? [])) {
      throw new RosterError(`"${client.prompts.key}" in ${name} is not a list`);
    }
    this.servers = servers;
  }

  /** The keys of its present entry that writing this server would change. */
  changedKeys(server: ConfiguredServer): string[] {
    const old = own(this.servers, server.id);
    const merged = this.#merged(server);
    const keys = new Set([...Object.keys(merged), ...Object.keys(isObject(old) ? old : {})]);
    return [...keys].filter((key) => !isSame(valueAt(old, [key]), own(merged, key)));
  }

  with(servers: readonly ConfiguredServer[]): string {
    const written = Object.fromEntries(servers.map((server) => [server.id, this.#merged(server)]));
    const prompts = servers.flatMap((server) => server.prompts);
    return this.#rewrite({ ...this.servers, ...written }, new Set(Object.keys(written)), prompts);
  }

  without(ids: ReadonlySet<string>): string {
    return this.#rewrite(Object.fromEntries(Object.entries(this.servers).filter(([id]) => !ids.has(id))), ids, []);
  }

  /** What the user added to an entry, such as approvals or `disabled`, stays. */
  #merged({ id, entry }: ConfiguredServer): JsonObject {
    const old = own(this.servers, id);
    const users = Object.entries(isObject(old) ? old : {}).filter(([key]) => !this.#client.ownKeys.includes(key));
    return { ...entry, ...Object.fromEntries(users) };
  }

  #rewrite(servers: JsonObject, touched: ReadonlySet<string>, prompts: JsonObject[]): string {
    const sections = { [this.#client.key]: servers, ...this.#promptSection(servers, touched, prompts) };
    const after = this.#withSections(sections);
    if (isSame(after, this.#value)) return this.#saved;
    const text = this.#editor.rewrite(withoutBom(this.#saved), this.#value, after);
    if (!this.#readsAs(text, after)) {
      const hint = `write "${this.#client.key}" as ordinary tables, or print the config and merge it by hand`;
      throw new RosterError(`${this.#name} is laid out in a way that cannot be edited safely`, hint);
    }
    return this.#saved.startsWith('\uFEFF') ? `\uFEFF${text}` : text;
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
      if (this.#editor.addedKeys(withoutBom(this.#saved)).includes(key)) delete after[key];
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

function withoutBom(text: string): string {
  return text.replace(/^\uFEFF/, '');
}
