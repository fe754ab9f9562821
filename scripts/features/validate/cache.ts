import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { codeOf, RosterError, UsageError } from '../../core/errors.ts';
import { packageRoot, packageVersion } from '../../core/package.ts';
import { realPathOf } from '../../core/real-path.ts';
import { cachePath, nameFor } from '../../core/user-folders.ts';
import { writeFile } from '../../core/write.ts';
import type { Document } from '../../documents/finding.ts';
import { type EntryCache, type Inspection, inspectRegistry } from '../../workspace/validate.ts';

/** Of a SHA-256 digest in base64url. */
const DIGEST_LENGTH = 43;

const digestOf = (data: string | Buffer): string => createHash('sha256').update(data).digest('base64url');

/** Like `inspectRegistry`, but an entry that had no finding is neither parsed nor judged again while it is the same. */
export function inspectWithCache(root: string, warn: (message: string) => void): Inspection {
  const path = cachePath('validate', nameFor(realpathSync(root)));
  if (realPathOf(path).startsWith(realpathSync(root) + sep)) {
    throw new UsageError(
      'the cache would be inside the registry, where a pull request could supply it',
      'set ROSTER_HOME to a folder outside it',
    );
  }
  // Builds share a version number, but the names of their files hold hashes of the code.
  const build = digestOf(JSON.stringify([packageVersion, readdirSync(join(packageRoot, 'dist')).sort()]));
  const known = readCache(path, build);
  const keys = new Map<Document, string>();
  const digests = new Map<Document, string>();
  const passedNow = new Set<Document>();
  const digestOfFile = (document: Document): string => {
    const digest = digests.get(document) ?? digestOf(`${document.file}\0${document.text}`);
    digests.set(document, digest);
    return digest;
  };
  const cache: EntryCache = {
    recall(entry, others) {
      const beside = others.map((other) => other && digestOfFile(other));
      const key = digestOf(`${beside} ${entry.bom} ${entry.file}\0${entry.text}`);
      keys.set(entry, key);
      const json = known.get(key);
      return json && JSON.parse(json);
    },
    has: (entry) => known.has(keys.get(entry) ?? ''),
    add: (entry) => void passedNow.add(entry),
  };
  const inspection = inspectRegistry(root, undefined, cache);

  for (const { place } of [...inspection.findings, ...(inspection.waived ?? [])]) passedNow.delete(place.document);
  const lines: string[] = [];
  let hasNews = false;
  for (const [entry, key] of keys) {
    const json = known.get(key) ?? (passedNow.has(entry) ? faithfulJson(entry.value) : undefined);
    if (json !== undefined) lines.push(key + json);
    hasNews ||= json !== undefined && !known.has(key);
  }
  if (hasNews) writeCache(path, build, lines, warn);
  return inspection;
}

/** YAML has values that JSON would change, such as `.inf`. */
function faithfulJson(value: unknown): string | undefined {
  const json = JSON.stringify(value);
  return isDeepStrictEqual(JSON.parse(json), value) ? json : undefined;
}

/** The file is the build's digest, the digest of the rest, and a line for each entry: its key, then its value. */
function readCache(path: string, build: string): Map<string, string> {
  try {
    const bytes = readFileSync(path);
    const body = bytes.subarray(2 * DIGEST_LENGTH);
    if (bytes.toString('utf8', 0, 2 * DIGEST_LENGTH) !== build + digestOf(body)) return new Map();
    const lines = body.toString().split('\n');
    return new Map(lines.map((line) => [line.slice(0, DIGEST_LENGTH), line.slice(DIGEST_LENGTH)]));
  } catch (error) {
    if (!codeOf(error)) throw error;
    return new Map();
  }
}

function writeCache(path: string, build: string, lines: string[], warn: (message: string) => void): void {
  const body = lines.join('\n');
  try {
    writeFile(path, build + digestOf(body) + body, { ownerOnly: true });
  } catch (error) {
    if (!(error instanceof RosterError)) throw error;
    warn(`the cache was not saved: ${error.message}`);
  }
}
