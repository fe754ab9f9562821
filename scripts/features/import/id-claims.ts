import { existsSync, lstatSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { JsonObject } from '../../core/json.ts';
import type { Registry, ServerRecord } from '../../model/registry.ts';
import { ENTRY_NAMES, SERVERS_FOLDER } from '../../workspace/layout.ts';
import type { Candidate } from './candidate.ts';
import { isSameServer } from './identify.ts';
import { absorb, isRepeat } from './repeats.ts';
import { refusal } from './report.ts';

type Obstacle = [message: string, hint: string];

function claimedBy({ id, listing }: Candidate): Obstacle {
  return [
    `the id "${id}" went to a different ${listing.label} in ${listing.place.document.file}`,
    'rename one of them',
  ];
}

/** Who has each id: an entry of the registry, or an earlier server of this import. Nothing is ever overwritten. */
export class IdClaims {
  readonly takenIds: ReadonlySet<string>;
  readonly #root: string;
  readonly #registry: Registry;
  readonly #owners = new Map<string, ServerRecord>();
  readonly #unreadable: ReadonlySet<string>;
  readonly #claims = new Map<string, Candidate>();

  constructor(root: string, registry: Registry) {
    this.#root = root;
    this.#registry = registry;
    for (const server of registry.servers)
      for (const former of server.value.replaces ?? []) this.#owners.set(former, server);
    for (const server of registry.servers) this.#owners.set(server.id.toLowerCase(), server);
    // A folder with no entry in it is free.
    const hasEntry = (id: string): boolean =>
      ENTRY_NAMES.some((name) => existsSync(join(root, SERVERS_FOLDER, id, name)));
    this.#unreadable = new Set([...registry.unreadIds].filter(hasEntry));
    this.takenIds = new Set(this.#owners.keys());
  }

  /** Gives a candidate its id, with the entry that it updates, or else refuses it. A `repeat` says nothing new. */
  claim(candidate: Candidate): 'claimed' | 'repeat' | 'refused' {
    const { id, listing } = candidate;
    const first = this.#claims.get(id);
    if (first && isRepeat(first, candidate)) {
      absorb(first, candidate);
      return 'repeat';
    }
    const obstacle = first ? claimedBy(first) : this.#obstacleTo(candidate);
    if (obstacle) {
      candidate.refusals.push(refusal(listing.place, ...obstacle));
      return 'refused';
    }
    this.#claims.set(id, candidate);
    candidate.existing = this.#owners.get(id);
    return 'claimed';
  }

  firstWith(id: string): Candidate {
    return this.#claims.get(id) as Candidate;
  }

  #obstacleTo(candidate: Candidate): Obstacle | undefined {
    const { id, entry } = candidate;
    const owner = this.#owners.get(id);
    const folder = `${SERVERS_FOLDER}/${id}`;
    const mend = 'mend what `mcp-roster validate` reports first';
    if (this.#unreadable.has(id)) return [`the entry in ${folder} cannot be read`, mend];
    if (!owner) {
      const isLink = lstatSync(join(this.#root, folder), { throwIfNoEntry: false })?.isDirectory() === false;
      const blocked = isLink ? folder : this.#blockedSchema(candidate);
      return blocked === undefined ? undefined : [`${blocked} is in the way`, 'move or remove it'];
    }
    const { file } = owner.idPlace.document;
    if (owner.id !== id) return [`the id "${id}" belongs to ${owner.id}, in ${file}`, 'rename the server in its file'];
    if (owner.definedIn !== folder)
      return [
        `"${id}" is already read in place from ${file}`,
        'to turn that file into entries, move it out of registry/ first',
      ];
    if (owner.lost()) return [`${file} has errors`, mend];
    if (isSameServer(owner.value, entry, `${this.#registry.settings?.value.namespace}/${id}`)) return undefined;
    return [`the id "${id}" belongs to an unrelated server, in ${file}`, 'rename one of them'];
  }

  /** A path for a tool schema that holds something else. One that a killed import wrote holds the same. */
  #blockedSchema({ schemas }: Candidate): string | undefined {
    for (const [path, schema] of schemas) if (!this.#isFreeFor(schema, path)) return path;
    return undefined;
  }

  #isFreeFor(schema: JsonObject, path: string): boolean {
    const { files } = this.#registry;
    const folder = dirname(path);
    if (lstatSync(join(this.#root, folder), { throwIfNoEntry: false }) === undefined) {
      const above = files?.inspect(dirname(folder)).kind;
      return above === 'folder' || above === 'missing';
    }
    const kind = files?.inspect(path).kind;
    return kind === 'missing' || (kind === 'file' && isDeepStrictEqual(files?.schema(path).value, schema));
  }
}
