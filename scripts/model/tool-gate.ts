import { RosterError } from '../core/errors.ts';
import { groupBy } from '../core/groups.ts';
import { oneLine } from '../core/printable.ts';
import { isGateway } from './launch/this-tool.ts';
import { digestOf, type ListedTool } from './lock.ts';
import { chooseSource, type SourceChoice } from './platform.ts';
import { isStartable } from './selection.ts';
import { isExcluded } from './tool-access.ts';
import type { Catalog, CatalogServer, CatalogTool, Source, ToolAccess } from './types.generated.ts';

/** A gate said with plain names, as clients' own filters take it. */
export type ToolFilter = { only: string[] } | { except: string[] };

// Clients read other characters in their own ways: to Gemini CLI, "a(b)" means a.
const PLAIN_NAME = /^[\w.-]+$/;

const toolsByServer = new WeakMap<Catalog, Map<string | null, CatalogTool[]>>();

export function toolsOfServer(catalog: Catalog, id: string): CatalogTool[] {
  const index = toolsByServer.get(catalog) ?? groupBy(catalog.tools, (tool) => tool.server);
  toolsByServer.set(catalog, index);
  return index.get(id) ?? [];
}

/** Decides which of a server's tools reach a model. */
export class ToolGate {
  /** Set when the lock is enforced: the type of the source that it speaks for. */
  readonly lockedSource: Source['type'] | undefined;
  readonly #id: string;
  readonly #access: ToolAccess;
  /** The listed names of tools that are archived, or stubs. */
  readonly #retired = new Set<string>();
  readonly #digests = new Map<string, string[]>();

  constructor(catalog: Catalog, server: CatalogServer) {
    this.#id = server.id;
    this.#access = server.tool_access ?? {};
    // Our gateway lists the tools of whatever it enables, and holds those to their own locks.
    const isHeld = catalog.lock?.enforce && !server.sources.every(isGateway);
    this.lockedSource = isHeld ? (server.locked_source as Source['type'] | undefined) : undefined;
    for (const tool of toolsOfServer(catalog, server.id)) {
      const { listed_name: name, digest, other_digests: others = [] } = tool;
      if (name !== null && !isStartable(tool)) this.#retired.add(name);
      if (name !== null && digest !== null) this.#digests.set(name, [digest, ...others]);
    }
  }

  /** Why the server must not be started unfiltered, to follow "because". Undefined when it may be. */
  get reason(): string | undefined {
    if (this.lockedSource) return 'its lock is enforced';
    const { allow = ['*'], deny = [] } = this.#access;
    const blocksAny = !allow.includes('*') || deny.length > 0 || this.#retired.size > 0;
    return blocksAny ? 'it has blocked tools' : undefined;
  }

  /** The names and patterns that are blocked outright, and the known tools that `allow` leaves out. */
  get denied(): string[] {
    const known = [...this.#digests.keys()].filter((name) => this.blocks(name));
    return [...new Set([...(this.#access.deny ?? []), ...this.#retired, ...known])];
  }

  /** Undefined when no list of plain names says the same, also of tools that the server may add. */
  get filter(): ToolFilter | undefined {
    if (this.lockedSource) return undefined;
    const { allow = ['*'], deny = [] } = this.#access;
    const isPlain = (names: string[]): boolean => names.length > 0 && names.every((name) => PLAIN_NAME.test(name));
    if (allow.includes('*')) {
      const except = [...new Set([...deny, ...this.#retired])];
      return isPlain(except) ? { except } : undefined;
    }
    const only = [...new Set(allow)].filter((name) => name.includes('*') || !this.blocks(name));
    return isPlain(only) ? { only } : undefined;
  }

  blocks(name: string): boolean {
    return this.#retired.has(name) || isExcluded(this.#access, name);
  }

  /** How a tool, as its server lists it now, departs from an enforced lock. It follows "because". */
  driftOf(tool: ListedTool): string | undefined {
    if (!this.lockedSource) return undefined;
    const digests = this.#digests.get(tool.name);
    if (!digests) return `it is not in the lock of ${this.#id}`;
    return digests.includes(digestOf(tool)) ? undefined : `it has changed since ${this.#id} was locked`;
  }

  /** What a user can do about a tool that departs from the lock. */
  get advice(): string {
    return `a reviewer can accept it with: mcp-roster probe ${this.#id} --write`;
  }

  /** What to tell the user of such a tool. */
  withheldNotice(name: string, drift: string): string {
    return `The tool ${oneLine(name)} is withheld, because ${drift}; ${this.advice}`;
  }

  /** Why a source of this type may not be used, to follow "because". */
  whyNot(type: Source['type']): string | undefined {
    if (!this.lockedSource || type === this.lockedSource) return undefined;
    return `its lock is enforced, and speaks only for its ${this.lockedSource} source`;
  }
}

/** Like `chooseSource`, but an enforced lock decides the type. */
export function chooseGatedSource(server: CatalogServer, gate: ToolGate, choice: SourceChoice): Source {
  const refusal = choice.type && gate.whyNot(choice.type);
  if (refusal) throw new RosterError(`${server.id} cannot start from a ${choice.type} source, because ${refusal}`);
  try {
    return chooseSource(server, { ...choice, type: gate.lockedSource ?? choice.type });
  } catch (error) {
    if (!(error instanceof RosterError) || !gate.lockedSource) throw error;
    throw new RosterError(error.message, 'its lock is enforced, and speaks for no other source');
  }
}
