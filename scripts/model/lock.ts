import { createHash } from 'node:crypto';
import { cloneExact, exactNumbersIn, parseExact, stringifyExact } from '../core/exact-json.ts';
import { canonicalJson, compareText, type JsonObject, sortBy, sortKeys } from '../core/json.ts';
import { listOf } from '../core/words.ts';
import type { Document } from '../documents/finding.ts';
import { isMaskedFormOf, isUnmistakable, maskDeep, showsSecret } from '../secrets/masking.ts';
import { walkSchema } from './json-schema/walk.ts';
import { tokenCostOf } from './token-cost.ts';
import type { LockedTool, ToolsLock } from './types.generated.ts';

/** A tool as its server lists it. Fields that a lock does not store still count in the digest. */
export type ListedTool = Omit<LockedTool, 'digest' | 'tokens' | 'other_digests' | 'conditional'>;

export interface LockOptions {
  /** Whether to keep titles, descriptions and examples. */
  text: boolean;
  /** Values that must not be written, should the server repeat one in a definition. */
  secrets?: readonly string[];
}

const SCHEMA_FIELDS = ['inputSchema', 'outputSchema'] as const;
const TEXT_KEYWORDS = ['title', 'description', 'examples', 'example'];
const UNORDERED_KEYWORDS = ['required', 'enum'];
const PARTS = {
  name: 'name',
  title: 'title',
  description: 'description',
  inputSchema: 'input schema',
  outputSchema: 'output schema',
  annotations: 'annotations',
} as const;

/** A copy in which `edit` has seen every schema, and so no property's name and no default or constant. */
function withSchemas<T extends ListedTool>(tool: T, edit: (schema: JsonObject) => void): T {
  const copy = cloneExact(tool);
  for (const field of SCHEMA_FIELDS) walkSchema(copy[field], edit);
  return copy;
}

function inOrder<T extends ListedTool>(tool: T): T {
  return withSchemas(tool, (schema) => {
    for (const keyword of UNORDERED_KEYWORDS) {
      const list = schema[keyword];
      if (Array.isArray(list)) schema[keyword] = sortBy(list, canonicalJson);
    }
  });
}

function withoutText(tool: LockedTool): LockedTool {
  const bare = withSchemas(tool, (schema) => {
    for (const keyword of TEXT_KEYWORDS) delete schema[keyword];
  });
  const { title: _title, ...hints } = tool.annotations ?? {};
  const annotations = Object.keys(hints).length > 0 ? hints : undefined;
  return { ...bare, title: undefined, description: undefined, annotations };
}

/** Covers the whole definition. Stored locks hold it, so its form can never change. */
export function digestOf(tool: ListedTool): string {
  const hash = createHash('sha256').update(canonicalJson(inOrder(tool)));
  return `sha256:${hash.digest('hex')}`;
}

/** What a lock stores of these tools, sorted by name. */
export function lockTools(tools: readonly ListedTool[], { text, secrets = [] }: LockOptions): LockedTool[] {
  const maskable = secrets.filter(isUnmistakable);
  return sortBy(tools, (tool) => tool.name).map((tool) => {
    const masked = maskDeep(sortKeys(tool), maskable, { tokens: true });
    const { name, title, description, inputSchema, outputSchema, annotations } = masked;
    const measures = { digest: digestOf(tool), tokens: tokenCostOf(tool) };
    const locked = { name, title, description, inputSchema, outputSchema, annotations, ...measures };
    return text ? locked : withoutText(locked);
  });
}

/** Locks what a plain client is shown, together with what other kinds of client are shown besides or instead. */
export function lockListings(
  plain: readonly ListedTool[],
  others: readonly ListedTool[],
  options: LockOptions,
): LockedTool[] {
  const byName = new Map(lockTools(plain, options).map((tool) => [tool.name, tool]));
  for (const tool of lockTools(others, options)) {
    const known = byName.get(tool.name);
    if (!known) byName.set(tool.name, { ...tool, conditional: true });
    else if (!digestsOf(known).includes(tool.digest)) {
      known.other_digests = [...(known.other_digests ?? []), tool.digest].sort();
    }
  }
  return sortBy(byName.values(), (tool) => tool.name);
}

function digestsOf({ digest, other_digests: others = [] }: LockedTool): string[] {
  return [digest, ...others];
}

/** Whether a lock holds anything that only other kinds of client are shown. */
export function coversOtherClients({ tools }: ToolsLock): boolean {
  return tools.some((tool) => tool.conditional || tool.other_digests);
}

/** Why these locked tools must not be written: masking has left a secret in one, or has made two names the same. */
export function secrecyProblem(tools: readonly LockedTool[], secrets: readonly string[]): string | undefined {
  for (const { digest: _digest, other_digests: _others, tokens: _tokens, ...stored } of tools) {
    const text = JSON.stringify(Object.values(stored));
    const secret = secrets.find((value) => showsSecret(text, value));
    if (secret === undefined) continue;
    return isUnmistakable(secret)
      ? 'a tool repeats the value of a secret input where it cannot be masked, such as in a number'
      : 'a tool holds the value of a secret input, which is too short or too common a word to mask safely; use a value of 8 characters or more';
  }
  const names = new Set(tools.map(({ name }) => name));
  return names.size < tools.length ? 'the names of two tools differ only by a secret' : undefined;
}

/** Whether writing one lock over the other would change nothing but order. */
export function isSameLock(a: ToolsLock, b: ToolsLock): boolean {
  const textOf = ({ source, protocol, tools }: ToolsLock): string =>
    canonicalJson([source, protocol, tools.map(inOrder), exactNumbersIn(tools).sort()]);
  return textOf(a) === textOf(b);
}

/** Whether any of these tools has a title, a description or an example. A lock written with `text: false` has none. */
export function keepsText(tools: readonly LockedTool[]): boolean {
  // Empty annotations, which `withoutText` drops, are no text.
  const hasText = (tool: LockedTool): boolean =>
    tool.annotations?.title !== undefined ||
    changedParts(tool, { ...withoutText(tool), annotations: tool.annotations }, true).length > 0;
  return tools.some(hasText);
}

/** How the live tools, locked with their text, differ from a lock: one line for each tool. */
export function driftOf(locked: readonly LockedTool[], live: readonly LockedTool[]): string[] {
  const before = new Map(locked.map((tool) => [tool.name, tool]));
  const after = new Map(live.map((tool) => [tool.name, tool]));
  const withText = keepsText(locked);
  return [...new Set([...before.keys(), ...after.keys()])].sort(compareText).flatMap((name) => {
    const old = before.get(name);
    const now = after.get(name);
    if (!old || !now) return [`${name} ${old ? 'is gone' : 'is new'}`];
    if (digestsOf(old).join() === digestsOf(now).join()) return editOf(old, now, withText);
    if (old.digest === now.digest) return [`${name} changed for other kinds of client`];
    return [
      `${name} changed: ${listOf(changedParts(old, now, withText)) || 'its description, other text or metadata'}`,
    ];
  });
}

/** The locked tools that have the digest of one of the `others`, but not its fields: one line for each. */
export function editsOf(locked: readonly LockedTool[], others: readonly LockedTool[], othersKeepText = true): string[] {
  const byDigest = new Map(others.map((tool) => [tool.digest, tool]));
  const withText = othersKeepText && keepsText(locked);
  return locked.flatMap((tool) => {
    const other = byDigest.get(tool.digest);
    return other ? editOf(tool, other, withText) : [];
  });
}

/** The catalog is built from the stored fields, so they have to be true as well as the digest. */
function editOf(locked: LockedTool, other: LockedTool, withText: boolean): string[] {
  const parts = changedParts(locked, other, withText);
  // An older lock has no costs.
  if (locked.tokens !== undefined && other.tokens !== undefined && locked.tokens !== other.tokens) parts.push('tokens');
  return parts.length > 0 ? [`${locked.name} was edited in the lock: ${listOf(parts)}`] : [];
}

function changedParts(old: LockedTool, now: LockedTool, withText: boolean): string[] {
  const before = inOrder(withText ? old : withoutText(old));
  const after = inOrder(withText ? now : withoutText(now));
  const fields = Object.keys(PARTS) as (keyof typeof PARTS)[];
  return fields.filter((key) => differs(before[key], after[key])).map((key) => PARTS[key]);
}

/** What is masked depends on the secrets that a probe was given, so a mask matches the word in its place. */
function differs(stored: unknown, live: unknown): boolean {
  const a = canonicalJson(stored ?? null);
  const b = canonicalJson(live ?? null);
  return a !== b && !isMaskedFormOf(a, b) && !isMaskedFormOf(b, a);
}

/** A lock's file, in which a long number keeps its digits. */
export function textOfLock(lock: ToolsLock): string {
  return `${stringifyExact(lock, 2)}\n`;
}

/** A sound lock's file, read again so that a long number can be compared digit by digit. */
export function readLock({ text }: Document): ToolsLock {
  return parseExact(text) as ToolsLock;
}
